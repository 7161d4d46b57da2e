// Users' text reaches the page only as text nodes and attributes, and pictures only as images.

/** What always stays in sight of a label that is cut: its last word, or else its last few characters. */
const LAST_WORD = /[-_ ./#][^-_ ./#]{1,8}$/u;
const LAST_FEW = /(?<=.{5}).{5}$/su;

const built = new WeakMap();

export const byId = (id) => document.getElementById(id);

/** Children that are null, false or empty are left out. */
export function make(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

/** The same for SVG. */
export function shape(tag, className, attributes, ...children) {
  const node = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries({ ...attributes, class: className ?? '' })) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

export const field = (name, control) => make('label', 'field', make('span', '', name), control);

export function button(className, onClick, ...children) {
  const node = Object.assign(make('button', className, ...children), { type: 'button' });
  node.addEventListener('click', onClick);
  return node;
}

/** A label where there is little room. It is cut in the middle, since labels mostly differ at the end. */
export function cut(text) {
  const at = (text.match(LAST_WORD) ?? text.match(LAST_FEW))?.index ?? 0;
  const node = make('span', 'cut', make('span', '', text.slice(0, at)), make('span', '', text.slice(at)));
  return Object.assign(node, { title: text });
}

/** Leaves unchanged text alone, so that a selection lasts and a screen reader stays quiet. */
export function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Builds an element's children anew only if their data has changed, for the same reason. */
export function fill(id, data, build) {
  const parent = byId(id);
  const version = JSON.stringify(data);
  if (built.get(parent) !== version) parent.replaceChildren(...build(data).filter(Boolean));
  built.set(parent, version);
}

/** Names and values. A pair without a value is left out. */
export const facts = (className, pairs) =>
  make('dl', className, ...pairs.filter(([, value]) => value).flatMap(([name, value]) => [make('dt', '', name), make('dd', '', value)]));

export const empty = (text) => make('p', 'empty', text);

export const image = (svg, alt = '') =>
  Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });

for (const close of document.querySelectorAll('dialog .close')) {
  close.addEventListener('click', () => close.closest('dialog').close());
}
