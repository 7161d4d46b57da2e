// Numbers, times and verdicts as an operator reads them.

export const VERDICTS = {
  MATCHED: 'Matched',
  OUT_OF_TOLERANCE: 'Out of tolerance',
  AMBIGUOUS: 'Ambiguous',
  UNKNOWN: 'Unknown',
  INVALID: 'Invalid',
};

const DIGITS = 3;
const MOST_DECIMALS = 9;
/** Each unit of time, its milliseconds, and the number of them from which the next unit is used. */
const UNITS = [['ms', 1, 999.5], ['s', 1000, 120], ['min', 60_000, 120], ['h', 3_600_000, 48], ['days', 86_400_000, Infinity]];

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const count = (value) => value.toLocaleString();
export const plural = (value, one, many = `${one}s`) => `${count(value)} ${value === 1 ? one : many}`;

/** The decimals that give a size three digits. */
export const decimals = (size) =>
  size ? Math.max(0, Math.min(MOST_DECIMALS, DIGITS - 1 - Math.floor(Math.log10(Math.abs(size))))) : 0;

export const rounded = (value, places) =>
  value.toLocaleString([], { maximumFractionDigits: places, signDisplay: 'negative' });

export const figure = (value) => (Number.isFinite(value) ? rounded(value, decimals(value)) : '–');

/** A value and its limit, with the limit's decimals, and as many more as it takes to tell them apart. */
export function against(value, limit) {
  let places = decimals(limit);
  while (places < MOST_DECIMALS && value !== limit && rounded(value, places) === rounded(limit, places)) places++;
  return [rounded(value, places), rounded(limit, places)];
}

export const angle = (degrees) => `${rounded((((Math.round(10 * degrees) % 3600) + 3600) % 3600) / 10, 1)}°`;

/** The number and its unit. */
export function duration(millis) {
  const [unit, size] = UNITS.find(([, one, most]) => millis / one < most);
  return [rounded(millis / size, Math.min(2, decimals(millis / size))), unit];
}

export const clock = (millis) => new Date(millis).toLocaleTimeString([], { hourCycle: 'h23' });
export const day = (millis) => new Date(millis).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });
export const moment = (millis) => (new Date(millis).toDateString() === new Date().toDateString() ? clock(millis) : day(millis));

export const outcome = ({ verdict, label }) => VERDICTS[verdict] + (label ? `: ${label}` : '');

export const kindName = (word) => word[0].toUpperCase() + word.slice(1).replaceAll('-', ' ');

/** With a point and no thousands' mark, as a limit may always be typed. */
export const measured = (value) => value.toFixed(3);
