// Every change goes through here: the service says what it would do, and only that can be published.
import { byId, facts, image, make, write } from './dom.js';
import { post } from './service.js';
import { entry } from './tiles.js';
import { count, outcome, plural } from './words.js';

/** The kinds of difference, the gravest first, each with its tone and its words. */
const EFFECTS = {
  OTHER_BIN: ['OUT_OF_TOLERANCE', 'would go to another bin'],
  FLAW_PASSES: ['OUT_OF_TOLERANCE', 'turned away now, would pass'],
  TURNED_AWAY: ['AMBIGUOUS', 'sorted now, would be turned away'],
  SORTED: ['MATCHED', 'would be sorted from now on'],
  SAME_BIN: ['INVALID', 'same bin, other answer'],
};

/** The status of a refusal that another answer to "If the label is taught already" overrules. */
const MISFIT = 422;

/** What was last asked, so that it can be asked again. A reply to anything else is dropped. */
let asked = null;
let previewed = null;
let form = null;

/** `asking` is the one of the dialog's forms that the change begins with, if any. */
export function openChange(title, asking = null) {
  write('change-title', title);
  form = asking;
  if (!byId('change').open) byId('change').showModal();
  edit();
}

function showForm(shown) {
  for (const one of byId('change').querySelectorAll('form')) one.hidden = one !== shown;
}

function edit() {
  forget();
  showForm(form);
  form?.querySelector('label:not([hidden]) > input:read-write')?.focus();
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

export async function preview(kind, parameters, body) {
  forget();
  const mine = { kind, parameters, body };
  asked = mine;
  showForm(null);
  say('', 'Working out what this would change…');
  try {
    const reply = await post(`preview/${kind}`, parameters, body);
    if (asked === mine) show(reply);
  } catch (error) {
    if (asked !== mine) return;
    edit();
    const misfit = error.status === MISFIT;
    say('fault', error.message + (misfit ? ' To teach it all the same, choose whether it replaces the label’s samples or joins them.' : ''));
    if (misfit) byId('teach-role').focus();
  }
}

function show(reply) {
  previewed = reply;
  say('', '');
  const grave = reply.losses.length > 0 || [...reply.recent.moves, ...reply.samples.moves].some((move) => EFFECTS[move.effect][0] === 'OUT_OF_TOLERANCE');
  byId('effects').replaceChildren(...[
    reply.report && facts('report', reply.report.map((line) => line.match(/(\S+) +(.*)/).slice(1))),
    ...entries('taught', reply.taught),
    ...reply.losses.map((loss) => Object.assign(make('p', 'loss', sentence(loss)), { tabIndex: 0 })),
    ...entries('removed', reply.removed),
    ...reply.facts.map((fact) => make('p', 'fact', sentence(fact))),
    ...reply.warnings.map((warning) => make('p', 'warning', warning)),
    comparison('Recent parts', reply.recent, 'recent part'),
    comparison('Taught samples', reply.samples, 'sample'),
  ].filter(Boolean));
  byId('accept').hidden = !grave;
  byId('accepted').checked = false;
  byId('edit').hidden = !form;
  byId('publish').hidden = false;
  byId('publish').disabled = grave;
  byId('change').querySelector('.close').focus();
}

const sentence = (text) => `${text.replace(/^(it|the|on) /, (word) => word[0].toUpperCase() + word.slice(1))}.`;

const entries = (fate, { entries: shown, inAll }) => [
  shown.length > 0 && make('div', `entries ${fate}`, ...shown.map((one) => entry(one))),
  inAll > shown.length && make('p', '', `… and ${count(inAll - shown.length)} more that are ${fate}`),
];

const place = (side) => (side.binned ? `bin ${side.bin} · ${outcome(side)}` : outcome(side));

function comparison(title, { compared, available, changed, moves, unlisted }, noun) {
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
    ...Object.entries(unlisted).map(([effect, more]) =>
      make('div', `move ${EFFECTS[effect][0]}`, make('b', '', `${count(more)} more ${EFFECTS[effect][1]}`))));
}

byId('edit').addEventListener('click', edit);
byId('change').addEventListener('close', forget);
byId('again').addEventListener('click', () => preview(asked.kind, asked.parameters, asked.body));
byId('accepted').addEventListener('change', () => {
  byId('publish').disabled = !byId('accepted').checked;
});

byId('dismiss').addEventListener('click', () => {
  byId('notice').hidden = true;
});
byId('publish').addEventListener('click', async () => {
  const [mine, { key }, title] = [asked, previewed, byId('change-title').textContent];
  forget();
  asked = mine;
  say('', 'Publishing…');
  const [tone, text] = await post('publish', { key }).then(
    ({ revision }) => {
      document.dispatchEvent(new CustomEvent('published', { detail: { kind: mine.kind, revision } }));
      return ['done', `Published as revision ${revision}.`];
    },
    (error) => ['fault', error.status < 500 ? error.message : `${error.message} See in the gallery's history whether the change was made.`]);
  if (asked === mine) {
    say(tone, text);
    byId('again').hidden = tone === 'done';
    byId('change').querySelector('.close').focus();
  } else if (tone === 'fault') {
    // The dialog has been closed, and whoever closed it takes the change for made.
    write('notice-text', `${title}: ${text}`);
    Object.assign(byId('notice'), { className: tone, hidden: false }).scrollIntoView({ block: 'center' });
  }
});
