// What a click on an entry means. A ring is a list of x, y, x, y; the first is the outline.

/** The service takes a point for a hole's centre from this share of its radius inwards. */
const WELL_INSIDE = 0.35;
/** Two places are on different edges when the way round the ring is this many times the way across. */
const DETOUR = 3;
const STEPS = 8;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

const least = (items, size) => items.reduce((best, item) => (best && size(best) <= size(item) ? best : item), null);

/** A ring with its sides, its centroid and the radius of a disc like it. */
export function surveyed(xy) {
  const points = Array.from({ length: xy.length / 2 }, (_, i) => ({ x: xy[2 * i], y: xy[2 * i + 1] }));
  const [first] = points;
  let [length, area, x, y] = [0, 0, 0, 0];
  const sides = points.map((from, i) => {
    const to = points[(i + 1) % points.length];
    const cross = (from.x - first.x) * (to.y - first.y) - (to.x - first.x) * (from.y - first.y);
    area += cross / 2;
    x += cross * (from.x + to.x - 2 * first.x);
    y += cross * (from.y + to.y - 2 * first.y);
    length += distance(from, to);
    return { from, to, end: length };
  });
  return { points, sides, length, radius: (2 * Math.abs(area)) / length, centre: { x: first.x + x / (6 * area), y: first.y + y / (6 * area) } };
}

const contains = (ring, { x, y }) =>
  ring.sides.filter(({ from, to }) => from.y > y !== to.y > y && x < from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y)).length % 2 === 1;

/** The nearest place on each side of a ring. */
const feet = (ring, at) => ring.sides.map(({ from, to, end }) => {
  const [dx, dy, length] = [to.x - from.x, to.y - from.y, distance(from, to)];
  const share = Math.max(0, Math.min(1, ((at.x - from.x) * dx + (at.y - from.y) * dy) / length ** 2 || 0));
  const point = { x: from.x + share * dx, y: from.y + share * dy };
  return { ring, point, gap: distance(point, at), along: end - (1 - share) * length };
});

const nearest = (all) => least(all, (foot) => foot.gap);

/** How far the nearest edge is, and that edge for a length to either side. */
export function edgeAt(rings, at, half) {
  const { ring, gap, along } = nearest(rings.flatMap((one) => feet(one, at)));
  const stretch = Array.from({ length: 2 * STEPS + 1 }, (_, i) => {
    const way = (along + (Math.min(half, ring.length / 8) * (i - STEPS)) / STEPS + ring.length) % ring.length;
    const { from, to, end } = ring.sides.find((side) => side.end >= way);
    const back = (end - way) / distance(from, to) || 0;
    return { x: to.x + back * (from.x - to.x), y: to.y + back * (from.y - to.y) };
  });
  return { gap, stretch };
}

function isOtherEdge(one, other) {
  const way = Math.abs(one.along - other.along);
  return one.ring !== other.ring || Math.min(way, one.ring.length - way) > DETOUR * (distance(one.point, other.point) + one.gap);
}

/**
 * The edge within `reach` of a click, or the centre of the hole round it; null for neither. It is `unclear` when a hand
 * that is off by `slip` could have meant another edge.
 */
export function snap(rings, at, reach, slip) {
  const all = rings.flatMap((ring) => feet(ring, at));
  const best = nearest(all);
  const hole = rings.slice(1).find((ring) => contains(ring, at)) ?? (best.ring !== rings[0] && best.gap <= reach ? best.ring : null);
  const middle = hole && (hole.radius <= reach || (contains(hole, at) && best.gap > Math.min(reach, 2 * WELL_INSIDE * hole.radius)));
  if (!middle && best.gap > reach) return null;
  const unclear = all.some((foot) => foot.gap <= Math.min(reach, best.gap + slip) && (middle ? foot.ring !== hole : isOtherEdge(best, foot)));
  return middle ? { point: contains(hole, hole.centre) ? hole.centre : at, middle, unclear } : { point: best.point, unclear };
}
