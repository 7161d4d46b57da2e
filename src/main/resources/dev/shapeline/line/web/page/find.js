// The search for a past part by its id or its trigger.
import { button, byId, empty } from './dom.js';
import { openPart } from './part.js';
import { latest } from './service.js';
import { row } from './tiles.js';

const say = (text) => byId('found').replaceChildren(empty(text));

const search = latest('find', show, (error) => say(error.message));

function show({ parts, complete }) {
  const note = (part) => [part.id, part.trigger && `trigger ${part.trigger}`, part.recipe && `bin ${part.bin}`, part.reason].filter(Boolean).join(' · ');
  say(parts.length ? 'Older answers were not searched.' : `No part ${complete ? 'that Kafka still has' : 'among the latest'} has that id or trigger.`);
  if (parts.length > 0 && complete) byId('found').replaceChildren();
  byId('found').prepend(...parts.map((part) => button(part.verdict, () => openPart(part), ...row(part, note(part)))));
}

byId('search').addEventListener('submit', (event) => {
  event.preventDefault();
  say('Searching…');
  search({ text: byId('find-part').value.trim() });
});
