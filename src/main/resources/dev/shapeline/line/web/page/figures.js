// The figures at the top, and the counts by verdict and label.
import { VERDICTS, byId, count, figure, line, make, write } from './dom.js';

const WIDTH = 240;
const HEIGHT = 60;
const RATE_SECONDS = 10;

const sum = (values) => values.reduce((a, b) => a + b, 0);

export function showFigures(state) {
  const total = sum(Object.values(state.verdicts));
  const matched = state.verdicts.MATCHED;
  const started = new Date(state.started).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short', hour12: false });
  write('total', count(total));
  write('since', `since ${started}`);
  // Rounded down, so that 100 means every part.
  write('sorted', total ? count(Math.floor((1000 * matched) / total) / 10) : '–');
  write('turned-away', `${count(total - matched)} turned away`);
  showRate(state.seconds.map((second) => second.parts));
  write('p50', figure(state.p50));
  write('p99', `99% within ${figure(state.p99)} ms`);
  chart('rate-chart', state, ['parts', 'rejects']);
  chart('latency-chart', state, ['p99', 'p50']);

  byId('verdicts').replaceChildren(
    ...Object.entries(VERDICTS).map(([verdict, name]) => row(name, { [verdict]: state.verdicts[verdict] }, total)),
  );
  const labels = state.others ? [...state.labels, { label: 'All other labels', ...state.others }] : state.labels;
  const most = Math.max(...state.labels.map((bin) => bin.matched + bin.flawed));
  byId('labels').replaceChildren(
    ...labels.map((bin) => row(bin.label, { MATCHED: bin.matched, OUT_OF_TOLERANCE: bin.flawed }, most)),
  );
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
  return make('div', 'row', line('', name), bar, numbers);
}
