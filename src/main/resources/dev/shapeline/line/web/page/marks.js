// What the editor draws over an entry, in pixels of the screen.
import { shape } from './dom.js';
import { distance, edgeAt } from './snap.js';
import { scale, toScreen } from './stage.js';

const DOT = 5;
const ARM = 9;
const LONGEST_NAME = 18;
/** A caption's height, and about the width of one of its letters. */
const LINE = 17;
const LETTER = 8;
/** As shares of the part's thickness: how much of an edge is marked to either side of a place, and how near that lies to it. */
const EDGE_SHARE = 0.3;
const ON_EDGE = 0.03;

const edges = new WeakMap();

const path = (points) => `M${points.map(toScreen).map(({ x, y }) => `${x} ${y}`).join('L')}`;

function ring(className, centre, r) {
  const { x, y } = toScreen(centre);
  return shape('circle', className, { cx: x, cy: y, r });
}

export const dot = (point) => ring('dot', point, DOT);

export function cross(point) {
  const { x, y } = toScreen(point);
  return shape('path', '', { d: `M${x - ARM} ${y}h${2 * ARM}M${x} ${y - ARM}v${2 * ARM}` });
}

/** Above a point, or else in the first free line above that. `taken` has the captions so far. */
function caption(point, name, taken) {
  const text = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME)}…` : name;
  const at = { ...toScreen(point), half: (LETTER * text.length) / 2 };
  at.y -= ARM + 3;
  while (taken.some((other) => Math.abs(other.x - at.x) < other.half + at.half && Math.abs(other.y - at.y) < LINE)) at.y -= LINE;
  taken.push(at);
  return shape('text', '', { x: at.x, y: at.y }, text);
}

/** The edges at the places where the service has found a measure's features. They are kept, since they cost a search. */
function edgesAt(anchors, rings) {
  if (!edges.has(anchors)) edges.set(anchors, anchors.map((anchor) => edgeAt(rings, anchor, EDGE_SHARE * rings[0].radius)));
  return edges.get(anchors);
}

/** What the service has taken the clicks for, so that a wrong edge shows: a circle, or two edges or centres. */
export function measureMark({ name, at }, { anchors = [], fault } = {}, rings, tone, taken) {
  const found = edgesAt(anchors, rings);
  const ends = anchors.length > 1 ? anchors : at;
  const middle = { x: (ends[0].x + ends.at(-1).x) / 2, y: (ends[0].y + ends.at(-1).y) / 2 };
  const radius = at.length === 1 && anchors.length === 1 && Math.max(distance(anchors[0], at[0]), found[0].gap);
  const end = (point, i) => (found[i]?.gap < ON_EDGE * rings[0].radius ? [shape('path', 'edge', { d: path(found[i].stretch) }), dot(point)] : [cross(point)]);
  return shape('g', `measure ${tone} ${fault ? 'faulty' : ''}`, {},
    ...(radius ? [ring('', anchors[0], radius * scale()), cross(anchors[0])] : [shape('path', 'tie', { d: path(ends) }), ...ends.flatMap(end)]),
    caption(radius ? { x: anchors[0].x, y: anchors[0].y - radius } : middle, name, taken));
}

export const zoneMark = ({ points, ignore }, number, tone, taken) =>
  shape('g', `zone ${tone} ${ignore ? 'ignored' : ''}`, {},
    shape('path', '', { d: `${path(points)}Z` }),
    caption(points.reduce((top, point) => (point.y < top.y ? point : top)), `Zone ${number}`, taken));

export const pickMark = (point, taken) => shape('g', 'pick', {}, ring('', point, ARM - 3), cross(point), caption(point, 'Pick', taken));

/** The clicks so far, and where the next would land. */
export const pendingMark = (points, next) =>
  shape('g', 'pending', {},
    points.length > 0 && shape('path', '', { d: path(next ? [...points, next.point] : points) }),
    ...points.map(dot),
    next && (next.middle ? cross(next.point) : dot(next.point)));
