// What a part or an entry looks like in a list.
import { binOf } from './bin.js';
import { cut, image, make } from './dom.js';
import { figure, moment, VERDICTS } from './words.js';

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

export const entry = ({ id, label, picture, across, tolerance, percent, unit, anySize, catches }) =>
  make('div', 'entry',
    image(picture),
    make('div', 'about',
      make('span', '', label),
      id !== label && make('small', '', id),
      across && make('small', '', `${figure(across)} mm across`),
      tolerance && make('small', '', `± ${figure(tolerance)}${unit}`),
      !tolerance && percent && make('small', '', `± ${figure(percent)} %`),
      anySize && make('small', '', 'at any size'),
      !tolerance && catches && make('small', 'catches', `catches ${catches}`)));
