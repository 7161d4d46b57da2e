// The part in the large picture, the strip of latest parts and the list of rejects.
import { VERDICTS, byId, clock, figure, image, line, make, source, write } from './dom.js';

/** A screen that someone walked away from goes back to live by itself. */
const HOLD_MS = 120_000;

/** The parts on the page, by key. Nothing else is kept, so a page left open does not grow. */
let parts = new Map();
let newest = null;
let held = null;
let shown = null;
let release = 0;

export const keys = () => [...parts.keys()];
export const lastSeen = () => newest?.time;

byId('resume').addEventListener('click', () => hold(null));
document.addEventListener('keydown', (event) => event.key === 'Escape' && hold(null));

export function showParts(state) {
  parts = new Map([...state.latest, ...state.rejects].map((key) => [key, parts.get(key) ?? state.parts[key]]));
  newest = parts.get(state.latest[0]) ?? null;
  list('latest', state.latest, tile);
  list('rejects', state.rejects, reject);
  byId('no-rejects').hidden = state.rejects.length > 0;
  focus();
}

function hold(part) {
  held = part;
  clearTimeout(release);
  if (part) release = setTimeout(() => hold(null), HOLD_MS);
  focus();
}

/** Keeps the buttons of parts that are still listed, so that they neither flicker nor lose the keyboard's focus. */
function list(id, listed, build) {
  const parent = byId(id);
  for (const node of [...parent.children]) {
    if (!listed.includes(node.dataset.key)) node.remove();
  }
  listed.forEach((key, place) => {
    if ([...parent.children].some((node) => node.dataset.key === key)) return;
    const part = parts.get(key);
    const button = make('button', part.verdict, image(part.picture), ...build(part));
    button.dataset.key = key;
    button.addEventListener('click', () => hold(part));
    parent.insertBefore(button, parent.children[place] ?? null);
  });
}

const tile = (part) => [
  line('', part.label === null ? VERDICTS[part.verdict] : (part.verdict === 'MATCHED' ? '' : '✕ ') + part.label),
];

const reject = (part) => [
  make('span', 'about',
    make('span', 'heading',
      make('b', '', VERDICTS[part.verdict]), line('', part.label ?? ''), make('time', '', clock(part.time))),
    make('span', 'reason', part.reason ?? '')),
];

const outcome = ({ verdict, label }) => VERDICTS[verdict] + (label === null ? '' : `: ${label}`);

/** A failure has a cross as well as a colour. */
function measurement({ name, value, ok }) {
  const text = value?.toLocaleString([], { minimumFractionDigits: 3, maximumFractionDigits: 3 }) ?? 'missing';
  return [make('dt', '', line('', name)), make('dd', ok ? '' : 'failed', line('', ok ? text : `✕ ${text}`))];
}

function focus() {
  const part = held ?? newest;
  write('focus-title', held ? 'Held part' : 'Latest part');
  byId('resume').hidden = !held;
  byId('waiting').hidden = part !== null;
  byId('focus').hidden = part === null;
  if (part === null || part === shown) return;
  shown = part;
  byId('focus').className = part.verdict;
  byId('focus-picture').src = source(part.picture);
  write('focus-verdict', VERDICTS[part.verdict]);
  write('focus-label', part.label ?? '');
  write('focus-reason', part.reason ?? '');
  byId('focus-measures').replaceChildren(...(part.measurements ?? []).flatMap(measurement));
  const facts = {
    Id: part.id,
    Time: clock(part.time),
    ...Object.fromEntries(part.members.map((member, i) => [`Part ${i + 1}`, outcome(member)])),
    Nearest: part.label === null && part.nearest,
    Deviation: 'deviation' in part && figure(part.deviation) + part.unit,
    Tolerance: part.tolerance && figure(part.tolerance) + part.unit,
    Pose: 'rotation' in part && (part.symmetry ? `${figure(part.rotation)}°` : 'round') + (part.mirrored ? ', flipped' : ''),
  };
  byId('focus-facts').replaceChildren(
    ...Object.entries(facts)
      .filter(([, value]) => value)
      .flatMap(([name, value]) => [make('dt', '', name), make('dd', '', line('', value))]),
  );
}
