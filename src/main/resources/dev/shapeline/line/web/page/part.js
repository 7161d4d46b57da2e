// One part in full: its picture, its verdict and its figures.
import { binOf } from './bin.js';
import { button, empty, facts, image, make } from './dom.js';
import { askToTeach } from './teach.js';
import { against, angle, decimals, moment, outcome, rounded, VERDICTS } from './words.js';

const LEGEND = { seen: 'Seen', taught: 'Taught', links: 'Correspondences', worst: 'Worst deviation' };
const MEASURE_DECIMALS = 3;
/** Without a limit to go by, a deviation is shown no finer than one of this size. */
const SMALLEST_DEVIATION = 0.01;

/** A failure has a cross as well as a colour. */
function measurement({ name, value, ok }) {
  const digits = { minimumFractionDigits: MEASURE_DECIMALS, maximumFractionDigits: MEASURE_DECIMALS };
  const text = value?.toLocaleString([], digits) ?? 'missing';
  return [name, ok ? text : make('span', 'failed', `✕ ${text}`)];
}

function fit({ deviation, tolerance, unit, rotation, symmetry, mirrored }) {
  if (rotation === undefined) return [];
  const pose = ['Pose', (symmetry ? angle(rotation) : 'round') + (mirrored ? ', flipped' : '')];
  if (!Number.isFinite(deviation)) return [pose];
  const [off, limit] = tolerance
    ? against(deviation, tolerance)
    : [rounded(deviation, decimals(Math.max(deviation, SMALLEST_DEVIATION)))];
  return [['Deviation', off + unit], ['Tolerance', limit && limit + unit], pose];
}

/** Only a part that stands still offers to be taught. */
export function describe(part, held) {
  const teach = () => askToTeach('part', part.teachable, `Teach the part ${part.id}`, part.picture);
  return make('div', `part ${part.verdict}`,
    make('div', 'stage', part.picture ? image(part.picture, 'The part with the taught outline over it') : empty('Its contour is not at hand.')),
    make('div', 'facts',
      make('div', 'badges',
        make('span', 'verdict', VERDICTS[part.verdict]),
        binOf(part, 'span', 'bin')),
      part.label && make('h3', '', part.label),
      part.reason && make('p', '', part.reason),
      held && part.teachable && button('writes', teach, 'Teach this part…'),
      part.measurements?.length > 0 && facts('measures', part.measurements.map(measurement)),
      facts('details', [
        ...part.members.map((member, i) => [`Part ${i + 1}`, outcome(member)]),
        ['Nearest', !part.label && part.nearest],
        ...fit(part),
        ['Id', part.id],
        ['Trigger', part.trigger],
        ['Time', moment(part.time)],
        ['Camera', !part.station && part.camera],
        ['Station', part.station],
        ['Views', part.views && String(part.views)],
        ['Recipe', part.recipe],
      ]),
      make('ul', 'legend', ...Object.entries(LEGEND).map(([mark, name]) => make('li', mark, name)))));
}
