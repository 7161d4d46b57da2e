// The editor's tools. Each gathers clicks on the entry, until they make a measure, a zone or a pick point.
import { button, byId, write } from './dom.js';
import { pendingMark } from './marks.js';
import { distance, snap } from './snap.js';
import { redraw, scale, zoom } from './stage.js';
import { kindName } from './words.js';

/** In pixels of the screen: how near to an edge a click must be, and how far off a hand may be. */
const MOUSE = { reach: 14, slip: 3 };
const FINGER = { reach: 24, slip: 10 };
const CLOSER = 3;
/** So many kinds of measure get a button, and the others a menu. */
const BUTTONS = 3;
const IDLE = 'Choose what to add. Drag to move the picture, and scroll or pinch to zoom.';

let rings = [];
let add = null;
let tool = null;
let points = [];
let next = null;

const measuring = (kind) => ({ name: kind.word, hint: `Point at ${kind.hint}.`, clicks: kind.points, snaps: !kind.onAxis, done: (at) => add.measure(kind, at) });

const ZONE = {
  name: 'zone',
  hint: 'Point at each corner of the zone, or at two for a box. Then press Finish.',
  done: (at) => add.zone(at.length > 2 ? at : [at[0], { x: at[1].x, y: at[0].y }, at[1], { x: at[0].x, y: at[1].y }]),
};

const PICK = { name: 'pick', hint: 'Point at where a robot should grip the part.', clicks: 1, done: ([at]) => add.pick(at) };

/** `to` has a function for each thing that a tool makes. */
export function showTools(kinds, entryRings, to) {
  [rings, add] = [entryRings, to];
  const choice = (one, text) => Object.assign(button('', () => choose(tool?.name === one.name ? null : one), text), { name: one.name });
  const more = byId('more-kinds');
  more.replaceChildren(new Option('More…', ''), ...kinds.slice(BUTTONS).map(({ word }) => new Option(kindName(word), word)));
  more.onchange = () => choose(more.value ? measuring(kinds.find(({ word }) => word === more.value)) : null);
  byId('tools').replaceChildren(
    ...kinds.slice(0, BUTTONS).map((kind) => choice(measuring(kind), kindName(kind.word))), more, choice(ZONE, 'Zone'), choice(PICK, 'Pick point'));
  choose(null);
}

function choose(chosen) {
  [tool, points, next] = [chosen, [], null];
  for (const one of byId('tools').querySelectorAll('button')) one.setAttribute('aria-pressed', one.name === tool?.name);
  if (byId('more-kinds').value !== tool?.name) byId('more-kinds').value = '';
  byId('stage').classList.toggle('aiming', Boolean(tool));
  say(tool?.hint ?? IDLE);
}

function say(text) {
  write('hint', text);
  byId('tool-cancel').hidden = !tool;
  byId('tool-finish').hidden = tool !== ZONE;
  byId('tool-finish').disabled = points.length < 2;
  redraw();
}

const aim = (at, { reach, slip }) => (tool.snaps ? snap(rings, at, reach / scale(), slip / scale()) : { point: at });

function finish() {
  const [{ done }, at] = [tool, points];
  choose(null);
  done(at);
}

export function click(at, byFinger) {
  if (!tool) return;
  const hand = byFinger ? FINGER : MOUSE;
  const found = aim(at, hand);
  if (!found) return say(`There is no edge there. ${tool.hint}`);
  if (found.unclear && zoom(CLOSER, at)) return say('Two edges are close there, so the picture is larger now. Point again.');
  const isNear = (point, pixels) => point && distance(point, found.point) * scale() <= pixels;
  if (tool === ZONE && points.length > 2 && isNear(points[0], hand.reach)) return finish();
  // The second half of a double click is no further point.
  if (!isNear(points.at(-1), MOUSE.slip)) points.push(found.point);
  if (points.length === tool.clicks) finish();
  else say(tool.clicks ? `${tool.hint} One more.` : tool.hint);
}

export function hover(at) {
  if (!tool) return;
  next = at && aim(at, MOUSE);
  redraw();
}

export const toolMark = () => pendingMark(points, next);

byId('tool-cancel').addEventListener('click', () => choose(null));
byId('tool-finish').addEventListener('click', finish);
// Escape puts a tool down before it closes the editor.
byId('editor').addEventListener('keydown', (event) => {
  if (event.key !== 'Escape' || !tool) return;
  event.preventDefault();
  choose(null);
});
