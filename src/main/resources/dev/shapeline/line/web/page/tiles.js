// What a part or an entry looks like in a list.
import { binOf } from './bin.js';
import { cut, image, make } from './dom.js';
import { figure, moment, plural, VERDICTS } from './words.js';

const MOST_MEASURES = 4;

export const tile = (part) => [
  image(part.picture),
  cut(part.label ? (part.verdict === 'MATCHED' ? '' : '✕ ') + part.label : VERDICTS[part.verdict]),
  binOf(part, 'small'),
];

export const row = (part, note = part.reason) => [
  part.picture && image(part.picture),
  make('span', 'about',
    make('span', 'heading', make('b', '', VERDICTS[part.verdict]), make('time', '', moment(part.time))),
    part.label && cut(part.label),
    make('span', 'reason', note)),
];

/** An entry, and what it is held to. `action` is a button. */
export function entry({ id, label, view, picture, across, tolerance, percent, unit, anySize, catches, measures, zones, picked, rejectFlipped, flippedLabel, unreached }, action) {
  const rules = [
    zones > 0 && plural(zones, 'zone'),
    picked && 'pick point',
    flippedLabel ? `flipped: ${flippedLabel}` : rejectFlipped && 'not flipped',
    anySize && 'at any size',
  ].filter(Boolean);
  return make('div', 'entry',
    image(picture),
    make('div', 'about',
      make('span', '', label),
      id !== label && make('small', '', id),
      view && make('small', '', `view ${view}`),
      across && make('small', '', `${figure(across)} mm across`),
      tolerance && make('small', '', `± ${figure(tolerance)}${unit}`),
      !tolerance && percent && make('small', '', `± ${figure(percent)} %`),
      ...measures.slice(0, MOST_MEASURES).map(({ name, limits }) => make('small', 'held', make('b', '', name), ` ${limits}`)),
      measures.length > MOST_MEASURES && make('small', 'held', `and ${plural(measures.length - MOST_MEASURES, 'more measure')}`),
      rules.length > 0 && make('small', 'held', rules.join(' · ')),
      unreached && make('small', 'fault', 'gets no bin: its label’s limits do not reach it'),
      !tolerance && catches && make('small', 'catches', `catches ${catches}`)),
    action);
}
