// Whether someone may be reaching for an item of a list, which must then stand still.

/** A mouse that moved this lately is on its way. A finger shows nothing on its way, so a touch counts for longer. */
const MOUSE_MS = 1500;
const TOUCH_MS = 20_000;
/** A pointer or a focus that was left on a list stops it for no longer than this. */
export const LEFT_MS = 120_000;

let lastInput = -Infinity;
let busyUntil = 0;
/** A touch leaves :hover behind on whatever it met. */
let byMouse = true;

for (const type of ['pointermove', 'pointerdown', 'wheel', 'keydown']) {
  document.addEventListener(type, ({ pointerType = 'mouse' }) => {
    byMouse = pointerType === 'mouse';
    lastInput = Date.now();
    busyUntil = lastInput + (byMouse ? MOUSE_MS : TOUCH_MS);
  }, { capture: true, passive: true });
}

export function inReach(list) {
  const pointed = (byMouse && list.matches(':hover')) || list.querySelector(':focus-visible') !== null;
  return Date.now() < busyUntil || (pointed && Date.now() - lastInput < LEFT_MS);
}

/** How much longer until whatever is held counts as left. */
export const untilLeft = () => lastInput + LEFT_MS - Date.now();

/** Lets lists move at once, for someone who has asked for that. */
export function letGo() {
  busyUntil = 0;
}

/** Keeps the nodes of keys that are still listed, so that they neither flicker nor lose the keyboard's focus. */
export function arrange(list, keys, build) {
  const focused = list.contains(document.activeElement);
  const nodes = new Map([...list.children].map((node) => [node.dataset.key, node]));
  for (const [key, node] of nodes) if (!keys.includes(key)) node.remove();
  keys.forEach((key, place) => {
    const node = nodes.get(key) ?? build(key);
    node.dataset.key = key;
    if (list.children[place] !== node) list.insertBefore(node, list.children[place] ?? null);
  });
  if (focused && !list.contains(document.activeElement)) list.focus({ preventScroll: true });
}
