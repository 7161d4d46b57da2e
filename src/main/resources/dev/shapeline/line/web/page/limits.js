// The editor's cards: a measure with its limits and its values, and a zone with its tolerance. They write into the draft as one types.
import { button, field, make, shape } from './dom.js';
import { count, kindName, measured, plural } from './words.js';

/** Of the strip, in percent: the room at each end. */
const ROOM = 6;

function bound(item, key, changed, properties) {
  const input = Object.assign(make('input'), { name: key, value: item[key], autocomplete: 'off', autocapitalize: 'off', ...properties });
  input.addEventListener('input', () => {
    item[key] = input.value;
    changed();
  });
  return input;
}

const NUMBER = { inputMode: 'decimal', maxLength: 40 };

const remover = (what, remove) => Object.assign(button('remove', remove, '✕'), { ariaLabel: `Remove ${what}` });

export function measureCard(measure, kind, lengths, changed, remove) {
  const unit = kind.length ? lengths : '°';
  const limit = (key, text) => field(unit ? `${text}, ${unit.trim()}` : text, bound(measure, key, changed, { ...NUMBER, placeholder: 'none' }));
  const [own, values, note] = [make('b', 'own'), make('div', 'values'), make('p')];
  const node = make('div', 'limits',
    make('div', 'heading', bound(measure, 'name', changed, { ariaLabel: 'Name', maxLength: 200 }), remover('this measure', remove)),
    make('div', 'fields',
      make('span', 'about', make('small', '', kindName(kind.word)), own),
      (!kind.formError || measure.min) && limit('min', 'Min'),
      limit('max', 'Max')),
    values, note);
  const show = (tried, trial) => {
    own.textContent = tried.own === null ? '–' : measured(tried.own) + unit;
    const taken = (parts) => parts.map((part) => part.measurements.find(({ name }) => name === measure.name) ?? { value: null, ok: false });
    const sets = tried.own === null ? [] : [['sample', taken(trial.samples)], ['recent part', taken(trial.recent)]];
    values.replaceChildren(...(sets.length ? [strip(tried, sets), ...sets.map(summary)] : []));
    const bare = !measure.min.trim() && !measure.max.trim() && 'Without a limit, the value is only recorded.';
    note.className = tried.fault ? 'fault' : tried.doubt ? 'warning' : 'zero';
    note.textContent = capital(tried.fault ?? tried.doubt) ?? (bare || '');
  };
  return { node, show };
}

export const capital = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}.`;

function summary([noun, all]) {
  const values = all.map(({ value }) => value).filter((value) => value !== null);
  const span = [...new Set([Math.min(...values), Math.max(...values)].map(measured))].join(' to ');
  const failed = all.filter(({ value, ok }) => value !== null && !ok).length;
  const missing = all.length - values.length;
  return make('small', noun.split(' ')[0],
    all.length ? `${plural(all.length, noun)}: ${values.length ? span : '–'}` : `No ${noun}s`,
    failed > 0 && make('b', 'fault', ` · ${count(failed)} outside`),
    missing > 0 && make('b', 'fault', ` · not found on ${count(missing)}`));
}

/** Each value as a dot between the limits: the samples above, and the recent parts below. */
function strip({ own, min, max }, sets) {
  const all = [own, min, max, ...sets.flatMap(([, values]) => values.map(({ value }) => value))].filter((value) => value !== null);
  const [low, high] = [Math.min(...all), Math.max(...all)];
  const at = (value) => (high > low ? ROOM + ((100 - 2 * ROOM) * (value - low)) / (high - low) : 50);
  const [left, right] = [min === null ? 0 : at(min), max === null ? 100 : at(max)];
  return shape('svg', 'strip', { 'aria-hidden': true },
    (min !== null || max !== null) && shape('rect', '', { x: `${left}%`, width: `${right - left}%`, height: '100%' }),
    ...sets.flatMap(([noun, values], row) => values.filter(({ value }) => value !== null).map(({ value, ok }) =>
      shape('circle', ok ? noun.split(' ')[0] : 'outside', { cx: `${at(value)}%`, cy: row ? '70%' : '30%', r: 4 }))));
}

export function zoneCard(zone, number, unit, changed, remove) {
  const tolerance = bound(zone, 'tolerance', changed, { ...NUMBER, disabled: zone.ignore });
  const rule = Object.assign(make('select', '', new Option('Own tolerance', ''), new Option('Ignore flaws', 'ignore')), { value: zone.ignore ? 'ignore' : '' });
  rule.addEventListener('change', () => {
    zone.ignore = tolerance.disabled = rule.value === 'ignore';
    changed();
  });
  const node = make('div', 'limits',
    make('div', 'fields', field(`Zone ${number}`, rule), field(unit ? `Tolerance, ${unit.trim()}` : 'Tolerance', tolerance), remover(`zone ${number}`, remove)));
  return { node };
}
