// The figures at the top, and the counts by verdict and label.
import { REASONS } from './bin.js';
import { byId, fill, make, write } from './dom.js';
import { count, day, duration, figure, sum, VERDICTS } from './words.js';

const WIDTH = 240;
const HEIGHT = 60;
const RATE_SECONDS = 10;
const MOST_BINS = 40;

export function showFigures(state) {
  showTotals(state.totals);
  showSorted(state);
  showRate(state.seconds.map((second) => second.parts));
  showLatency(state);
  chart('rate-chart', state, ['parts', 'rejects']);
  chart('latency-chart', state, ['p99', 'p50']);
}

function showTotals({ since, wholeLine, verdicts, labels, others }) {
  const total = sum(Object.values(verdicts));
  write('total-title', wholeLine ? 'Parts, whole line' : 'Parts, this instance');
  write('total', count(total));
  write('since', since ? `since ${day(since)}` : '');
  fill('verdicts', verdicts, () =>
    Object.entries(VERDICTS).map(([verdict, name]) => row(name, { [verdict]: verdicts[verdict] }, total)));
  const most = Math.max(...labels.map((bin) => bin.matched + bin.flawed));
  fill('labels', others ? [...labels, { label: 'All other labels', ...others }] : labels, (bins) =>
    bins.map((bin) => row(bin.label, { MATCHED: bin.matched, OUT_OF_TOLERANCE: bin.flawed }, most)));
}

/** By what the parts were really given. A line that has never had a gate or a bin is judged by its verdicts. */
function showSorted({ totals: { verdicts }, gate, unanswered }) {
  const bins = Object.entries(gate?.bins ?? {}).filter(([bin]) => bin !== '0');
  const binned = bins.length > 0 || gate?.withheld > 0 || gate?.reasons.RECIPE > 0;
  const total = sum(Object.values(binned ? gate.bins : verdicts));
  const sorted = binned ? sum(bins.map(([, parts]) => parts)) : verdicts.MATCHED;
  // Rounded down, so that 100 means every part.
  write('sorted', total ? count(Math.floor((1000 * sorted) / total) / 10) : '–');
  write('turned-away', [
    `${count(total - sorted)} turned away`,
    gate?.withheld && `${count(gate.withheld)} of them good`,
    unanswered && `${count(unanswered.count)} unanswered`,
  ].filter(Boolean).join(', '));
  byId('given').hidden = !binned;
  fill('bins', binned && gate, () => (binned ? [
    ...Object.entries(gate.reasons).map(([reason, parts]) => row(`Bin 0: ${REASONS[reason].toLowerCase()}`, { OUT_OF_TOLERANCE: parts }, total)),
    ...bins.slice(0, MOST_BINS).map(([bin, parts]) => row(`Bin ${bin}`, { MATCHED: parts }, total)),
  ] : []));
}

/** Answers that come before their parts show a wrong clock, and say nothing of the latency. */
function showLatency({ p50, p99, aheadMs }) {
  const [value, unit] = p50 === undefined ? ['–', ''] : duration(p50);
  write('p50', value);
  write('p50-unit', unit);
  const tail = p99 === undefined ? '' : `99% within ${duration(p99).join(' ')}`;
  write('p99', aheadMs ? `a clock is ${duration(aheadMs).join(' ')} ahead` : tail);
}

/** A slow line is shown by the minute, where the last few seconds would say little. */
function showRate(parts) {
  const mean = (values) => sum(values) / values.length;
  const recent = mean(parts.slice(-RATE_SECONDS));
  write('rate', figure(recent < 1 ? 60 * mean(parts) : recent));
  write('rate-unit', recent < 1 ? 'parts/min' : 'parts/s');
}

/** A bar for each second and each field, with the newest on the right. The first field is the tallest. */
function chart(id, { seconds, window }, fields) {
  const top = Math.max(...seconds.map((second) => second[fields[0]] ?? 0));
  const step = WIDTH / window;
  fields.forEach((field, layer) => {
    const bars = seconds.map((second, i) => {
      const x = WIDTH - (seconds.length - i) * step;
      return second[field] ? `M${x} ${HEIGHT}v${(-HEIGHT * second[field]) / top}h${0.7 * step}V${HEIGHT}z` : '';
    });
    byId(id).children[layer].setAttribute('d', bars.join(''));
  });
}

function row(name, byVerdict, most) {
  const bar = make('span', 'bar');
  const numbers = make('span', 'numbers');
  for (const [verdict, value] of Object.entries(byVerdict)) {
    const piece = bar.appendChild(make('i', verdict));
    piece.style.width = `${value ? (100 * value) / most : 0}%`;
    numbers.append(make('span', value ? verdict : 'zero', count(value)));
  }
  return make('div', 'row', make('span', 'name', name), numbers, bar);
}
