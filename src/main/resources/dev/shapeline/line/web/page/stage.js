// The editor's picture of an entry: it pans and zooms, by mouse or by fingers, and tells where it is clicked.
import { byId, shape } from './dom.js';
import { distance } from './snap.js';

/** In pixels of the screen: the room round the part, and how far a press may move and still be a click. */
const MARGIN = 36;
const STILL = 8;
const MOST_ZOOM = 300;
const STEP = 1.6;

const stage = byId('stage');
const pointers = new Map();

let box = null;
/** The entry's point at the middle of the picture, and how much larger it is shown than would just fit. */
let view = null;
let listener = null;
let pressed = null;

const size = () => stage.getBoundingClientRect();

/** Pixels of the screen for each unit of the entry. */
export function scale() {
  const { width, height } = size();
  return view.zoom * Math.max(Number.MIN_VALUE, Math.min((width - 2 * MARGIN) / box.width, (height - 2 * MARGIN) / box.height));
}

export function toScreen({ x, y }) {
  const { width, height } = size();
  return { x: width / 2 + (x - view.x) * scale(), y: height / 2 + (y - view.y) * scale() };
}

function toEntry({ x, y }) {
  const { width, height } = size();
  return { x: view.x + (x - width / 2) / scale(), y: view.y + (y - height / 2) / scale() };
}

const placeOf = (event) => ({ x: event.clientX - size().left, y: event.clientY - size().top });

/** `on.click` and `on.hover` get a point of the entry and whether a finger made it. `on.marks` gives what is drawn over it. */
export function showRings(rings, on) {
  const [xs, ys] = ['x', 'y'].map((axis) => rings[0].points.map((point) => point[axis]).sort((a, b) => a - b));
  box = { x: (xs[0] + xs.at(-1)) / 2, y: (ys[0] + ys.at(-1)) / 2, width: xs.at(-1) - xs[0], height: ys.at(-1) - ys[0] };
  listener = on;
  // A browser draws with few digits, so the path is about its own middle.
  const d = rings.map((ring) => `M${ring.points.map(({ x, y }) => `${x - box.x} ${y - box.y}`).join('L')}Z`).join('');
  stage.replaceChildren(shape('path', 'material', { d }), shape('g'));
  fit();
}

export function redraw() {
  if (!view || size().width === 0) return;
  const { x, y } = toScreen(box);
  stage.firstChild.setAttribute('transform', `translate(${x} ${y}) scale(${scale()})`);
  stage.lastChild.replaceChildren(...listener.marks());
}

function fit() {
  view = { x: box.x, y: box.y, zoom: 1 };
  redraw();
}

/** Keeps a point of the entry where it is on the screen. Says whether there was any room to zoom. */
export function zoom(factor, about = view) {
  const next = Math.max(1 / STEP, Math.min(MOST_ZOOM, view.zoom * factor));
  const kept = view.zoom / next;
  view = { x: about.x + (view.x - about.x) * kept, y: about.y + (view.y - about.y) * kept, zoom: next };
  redraw();
  return kept !== 1;
}

stage.addEventListener('pointerdown', (event) => {
  if (event.button !== 0) return;
  stage.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, placeOf(event));
  pressed = pointers.size === 1 ? placeOf(event) : null;
});

stage.addEventListener('pointermove', (event) => {
  const [was, is] = [pointers.get(event.pointerId), placeOf(event)];
  if (!was) return listener.hover(toEntry(is));
  if (pressed && distance(pressed, is) <= STILL) return;
  pressed = null;
  pointers.set(event.pointerId, is);
  const [, other] = [...pointers].find(([id]) => id !== event.pointerId) ?? [];
  if (other) return zoom(distance(is, other) / Math.max(1, distance(was, other)), toEntry(other));
  view = { ...view, x: view.x - (is.x - was.x) / scale(), y: view.y - (is.y - was.y) / scale() };
  redraw();
});

for (const type of ['pointerup', 'pointercancel']) stage.addEventListener(type, (event) => pointers.delete(event.pointerId));

// On the click, and not as the finger lifts: that click would land on whatever has moved under it meanwhile.
stage.addEventListener('click', (event) => {
  if (pressed) listener.click(toEntry(pressed), event.pointerType === 'touch');
  pressed = null;
});
stage.addEventListener('pointerleave', () => listener.hover(null));
stage.addEventListener('wheel', (event) => {
  event.preventDefault();
  zoom(STEP ** Math.max(-1, Math.min(1, -event.deltaY / 200)), toEntry(placeOf(event)));
}, { passive: false });

byId('zoom-in').addEventListener('click', () => zoom(STEP));
byId('zoom-out').addEventListener('click', () => zoom(1 / STEP));
byId('zoom-fit').addEventListener('click', fit);
new ResizeObserver(redraw).observe(stage);
