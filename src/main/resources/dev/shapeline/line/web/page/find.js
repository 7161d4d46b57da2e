// The search for a past part by its id or its trigger.
import { binWords } from './bin.js';
import { button, byId, empty } from './dom.js';
import { openPart } from './opened.js';
import { latest } from './service.js';
import { row } from './tiles.js';

const say = (text) => byId('found').replaceChildren(empty(text));

const search = latest('find', show, (error) => say(error.message));

/** The service takes one search at a time, so a second waits for the first, and a double click asks once. */
let turn = Promise.resolve();
let asked = null;

function ask(text) {
  if (text === asked) return;
  asked = text;
  turn = turn.then(async () => {
    if (text !== asked) return;
    say('Searching…');
    await search({ text });
    if (text === asked) asked = null;
  });
}

function show({ parts, complete, more }) {
  const note = (part) => [part.id, part.trigger && `trigger ${part.trigger}`, binWords(part).toLowerCase(), part.reason].filter(Boolean).join(' · ');
  const rest = more ? `These are the latest ${parts.length}. The command find lists more.` : 'Older answers were not searched.';
  say(parts.length ? rest : `No part ${complete ? 'that Kafka still has' : 'among the latest'} has that id or trigger.`);
  if (parts.length > 0 && complete && !more) byId('found').replaceChildren();
  byId('found').prepend(...parts.map((part) => button(part.verdict, () => openPart(part), ...row(part, note(part)))));
}

byId('search').addEventListener('submit', (event) => {
  event.preventDefault();
  ask(byId('find-part').value.trim());
});
