// Users' text reaches the page only as text nodes and attributes, and pictures only as images.

export const VERDICTS = {
  MATCHED: 'Matched',
  OUT_OF_TOLERANCE: 'Out of tolerance',
  AMBIGUOUS: 'Ambiguous',
  UNKNOWN: 'Unknown',
  INVALID: 'Invalid',
};

const PATIENCE_MS = 4000;

export const byId = (id) => document.getElementById(id);

export function make(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** One line that is cut to fit, and whole in its tooltip. */
export const line = (className, text) => Object.assign(make('span', `line ${className}`, text), { title: text });

/** Leaves unchanged text alone, so that a selection lasts and a screen reader stays quiet. */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

export const source = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;
export const image = (svg) => Object.assign(new Image(), { src: source(svg), alt: '' });

export const count = (value) => value.toLocaleString();
export const figure = (value) =>
  Number.isFinite(value) ? value.toLocaleString([], { maximumSignificantDigits: value < 1 ? 2 : 3 }) : '–';
export const clock = (millis) => new Date(millis).toLocaleTimeString([], { hourCycle: 'h23' });

export const request = (address) => fetch(address, { cache: 'no-store', signal: AbortSignal.timeout(PATIENCE_MS) });

export async function get(path, parameters) {
  const response = await request(`${path}?${new URLSearchParams(parameters)}`);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.json();
}
