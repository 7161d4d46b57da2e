// Every change goes through here: the service says what it would do, and only that can be published.
import { byId, image, make, write } from './dom.js';
import { post } from './service.js';
import { entry } from './tiles.js';
import { count, outcome, plural, sum } from './words.js';

/** The kinds of difference, the gravest first, each with its tone and its words. */
const EFFECTS = {
  OTHER_BIN: ['OUT_OF_TOLERANCE', 'would go to another bin'],
  FLAW_PASSES: ['OUT_OF_TOLERANCE', 'turned away now, would pass'],
  TURNED_AWAY: ['AMBIGUOUS', 'sorted now, would be turned away'],
  SORTED: ['MATCHED', 'would be sorted from now on'],
  SAME_BIN: ['INVALID', 'same bin, other answer'],
};

/** What was last asked, so that it can be asked again. A reply to anything else is dropped. */
let asked = null;
let previewed = null;
let hasForm = false;

export function openChange(title, withForm) {
  write('change-title', title);
  hasForm = withForm;
  edit();
  if (!byId('change').open) byId('change').showModal();
}

function edit() {
  forget();
  byId('teach').hidden = !hasForm;
  if (hasForm) byId('teach-label').focus();
}

function forget() {
  asked = null;
  previewed = null;
  byId('effects').replaceChildren();
  say('', '');
  for (const id of ['publish', 'again', 'accept', 'edit']) byId(id).hidden = true;
}

function say(tone, text) {
  byId('change-note').className = tone;
  write('change-note', text);
}

export async function preview(kind, parameters, file) {
  forget();
  const mine = { kind, parameters, file };
  asked = mine;
  byId('teach').hidden = true;
  say('', 'Deciding the recent parts again…');
  try {
    const reply = await post(`preview/${kind}`, parameters, file);
    if (asked === mine) show(reply);
  } catch (error) {
    if (asked !== mine) return;
    edit();
    say('fault', error.message);
  }
}

function show(reply) {
  previewed = reply;
  say('', '');
  const grave = [...reply.recent.moves, ...reply.samples.moves].some((move) => EFFECTS[move.effect][0] === 'OUT_OF_TOLERANCE');
  byId('effects').replaceChildren(...[
    reply.entries.length > 0 && make('div', 'entries', ...reply.entries.map(entry)),
    unlisted(reply.entriesInAll - reply.entries.length),
    ...reply.warnings.map((warning) => make('p', 'warning', warning)),
    unlisted(reply.warningsInAll - reply.warnings.length),
    comparison('Recent parts', reply.recent, 'recent part'),
    comparison('Taught samples', reply.samples, 'sample'),
  ].filter(Boolean));
  byId('accept').hidden = !grave;
  byId('accepted').checked = false;
  byId('edit').hidden = !hasForm;
  byId('publish').hidden = false;
  byId('publish').disabled = grave;
  byId('change').querySelector('.close').focus();
}

const unlisted = (more) => more > 0 && make('p', '', `… and ${count(more)} more`);

const place = (side) => (side.binned ? `bin ${side.bin} · ${outcome(side)}` : outcome(side));

function comparison(title, { compared, available, changed, moves }, noun) {
  const left = available > compared ? ` There was no time for ${count(available - compared)} more.` : '';
  const summary = `${changed ? count(changed) : 'None'} of ${plural(compared, noun)} would get another answer.${left}`;
  return make('section', 'comparison',
    make('h3', '', title),
    make('p', 'summary', available ? summary : `There are no ${noun}s to try it on.`),
    ...moves.map((move) => make('div', `move ${EFFECTS[move.effect][0]}`,
      make('div', 'about',
        make('b', '', `${count(move.count)} ${EFFECTS[move.effect][1]}`),
        make('span', '', 'Now ', make('bdi', '', place(move.before))),
        make('span', '', 'Then ', make('bdi', '', place(move.after)))),
      make('div', 'examples', ...move.examples.map((part) => image(part.picture, part.id))))),
    unlisted(changed - sum(moves.map((move) => move.count))));
}

byId('edit').addEventListener('click', edit);
byId('change').addEventListener('close', forget);
byId('again').addEventListener('click', () => preview(asked.kind, asked.parameters, asked.file));
byId('accepted').addEventListener('change', () => {
  byId('publish').disabled = !byId('accepted').checked;
});

byId('publish').addEventListener('click', async () => {
  const [mine, { key }] = [asked, previewed];
  forget();
  asked = mine;
  say('', 'Publishing…');
  try {
    const { revision } = await post('publish', { key });
    if (asked !== mine) return;
    say('done', `Published as revision ${revision}.`);
  } catch (error) {
    if (asked !== mine) return;
    say('fault', error.status < 500 ? error.message : `${error.message} See in the gallery's history whether the change was made.`);
    byId('again').hidden = false;
  }
  byId('change').querySelector('.close').focus();
});
