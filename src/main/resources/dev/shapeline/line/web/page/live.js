// The part in the large picture, the strip of latest parts and the list of rejects.
import { showBins } from './bin.js';
import { button, byId, write } from './dom.js';
import { arrange, inReach, LEFT_MS, letGo } from './hands.js';
import { openPart } from './opened.js';
import { describe } from './part.js';
import { row, tile } from './tiles.js';

/** Below this width the large picture may be out of sight of the lists. The style sheet has the same figure. */
const narrow = matchMedia('(max-width: 1100px)');

/** The parts of the last state, by key. Only the lists keep others, so a page left open does not grow. */
let parts = new Map();
let listed = { latest: [], rejects: [] };
let paused = false;
let held = null;
let shown = null;
let release = 0;

export const keys = () => [...parts.keys()];

export function showLive(state) {
  parts = new Map([...state.latest, ...state.rejects].map((key) => [key, parts.get(key) ?? state.parts[key]]));
  for (const [key, given] of Object.entries(state.given)) parts.get(key).given = given;
  listed = state;
  show();
  showBins();
}

/** A screen that someone walked away from goes back to live by itself. */
function pause(on, part = null) {
  paused = on;
  held = part;
  clearTimeout(release);
  if (on) release = setTimeout(() => pause(false), LEFT_MS);
  else letGo();
  show();
}

function show() {
  const behind = [list('latest', tile), list('rejects', row)];
  write('latest-behind', behind[0] ? 'standing still' : '');
  write('rejects-behind', behind[1] ? `standing still · ${behind[1]}${behind[1] === listed.rejects.length ? '+' : ''} new` : '');
  byId('no-rejects').hidden = byId('rejects').children.length > 0;
  write('focus-title', held ? 'Held part' : 'Latest part');
  write('pause', paused ? 'Back to live' : 'Pause');
  const part = held ?? (paused ? shown?.part : parts.get(listed.latest[0]));
  byId('waiting').hidden = Boolean(part);
  if (part !== shown?.part || paused !== shown?.paused) {
    shown = { part, paused };
    byId('focus').replaceChildren(...(part ? [describe(part, paused)] : []));
  }
}

/** Returns how many parts the list is behind. */
function list(id, build) {
  const parent = byId(id);
  const still = paused || byId('opened').open || (inReach(parent) && !byId('live-view').hidden);
  if (!still || parent.children.length === 0) {
    // Nobody is reading it, and the newest arrive at the top.
    if (parent.firstElementChild?.dataset.key !== listed[id][0]) parent.scrollTop = 0;
    arrange(parent, listed[id], (key) => {
      const part = parts.get(key);
      part.key = key;
      return button(part.verdict, () => (narrow.matches ? openPart(part) : pause(true, part)), ...build(part));
    });
  }
  const nodes = [...parent.children];
  for (const node of nodes) node.setAttribute('aria-current', String(node.dataset.key === held?.key));
  return listed[id].filter((key) => !nodes.some((node) => node.dataset.key === key)).length;
}

byId('pause').addEventListener('click', () => pause(!paused));
document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape' && !document.querySelector('dialog[open]')) pause(false);
});
