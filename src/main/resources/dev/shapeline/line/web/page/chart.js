// One trend: a value for each window, with a band of one standard deviation and the limits where there are any.
import { make, shape } from './dom.js';
import { decimals, figure, moment, rounded } from './words.js';

const SIDE = 100;
/** Room above and below, as a share of the range. */
const MARGIN = 0.04;
/** Windows that are this many times the shortest step apart have a stop of the line between them. */
const GAP = 1.5;

/** A measure varies little about its size, so only counts and values that come near 0 are drawn from 0. */
function range(points) {
  const values = points
    .flatMap(({ value, spread = 0, min, max }) => [value - spread, value + spread, min, max])
    .filter(Number.isFinite);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const fromZero = points[0].spread === undefined || least < most / 2;
  const span = (fromZero ? most : most - least) || most || 1;
  const step = 10 ** Math.floor(Math.log10(span / 2));
  const [low, high] = [fromZero ? 0 : Math.floor((least - MARGIN * span) / step), Math.ceil((most + MARGIN * span) / step)];
  // An even number of steps makes the middle a round number too.
  return [low * step, (high + ((high - low) % 2)) * step];
}

/** The stretches in which no window is missing. */
function runs(points) {
  const steps = points.slice(1).map((point, i) => point.time - points[i].time);
  const found = [[points[0]]];
  const shortest = Math.min(...steps);
  steps.forEach((step, i) => {
    if (step > GAP * shortest) found.push([]);
    found.at(-1).push(points[i + 1]);
  });
  return found;
}

function summary({ value, spread, ppk, cpk, min, max }, unit, places) {
  const limits = [min, max].filter(Number.isFinite).map((limit) => rounded(limit, places));
  return [
    `latest ${rounded(value, places)}${spread ? ` ± ${rounded(spread, places + 1)}` : ''}${unit}`,
    limits.length > 0 && `${limits.length > 1 ? 'limits' : 'limit'} ${limits.join(' to ')}${unit}`,
    Number.isFinite(ppk) && `Ppk ${figure(ppk)}`,
    Number.isFinite(cpk) && `Cpk ${figure(cpk)}`,
  ].filter(Boolean).join(' · ');
}

export function chart({ title, unit, points }) {
  const [low, high] = range(points);
  const [first, last] = [points[0].time, points.at(-1).time];
  const x = (time) => (last > first ? (SIDE * (time - first)) / (last - first) : SIDE / 2);
  const y = (value) => (SIDE * (high - value)) / (high - low);
  const at = (point, spreads = 0) => `${x(point.time)} ${y(Math.max(low, point.value + spreads * (point.spread ?? 0)))}`;
  const limits = [points.at(-1).min, points.at(-1).max].filter(Number.isFinite);
  const paths = {
    band: runs(points).map((run) => `M${run.map((point) => at(point, 1))}L${run.map((point) => at(point, -1)).reverse()}z`),
    limit: limits.map((limit) => `M0 ${y(limit)}H${SIDE}`),
    mean: runs(points).map((run) => `M${run.map((point) => at(point))}`),
    dots: points.map((point) => `M${at(point)}h0`),
  };
  const places = decimals(high - low);
  const said = summary(points.at(-1), unit, places);
  return make('figure', 'chart',
    make('figcaption', '', make('b', '', title), make('small', '', said)),
    make('small', 'ticks', ...[high, (low + high) / 2, low].map((tick) => make('span', '', rounded(tick, places)))),
    shape('svg', '', { viewBox: `0 0 ${SIDE} ${SIDE}`, preserveAspectRatio: 'none', role: 'img', 'aria-label': `${title}: ${said}` },
      ...Object.entries(paths).map(([name, pieces]) => shape('path', name, { d: pieces.join('') }))),
    make('small', 'times', make('span', '', moment(first)), make('span', '', moment(last))));
}
