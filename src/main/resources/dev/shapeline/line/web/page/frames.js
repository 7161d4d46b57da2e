// Each camera's latest frame with its parts marked, in the place of the large picture.
import { byId, image, make } from './dom.js';
import { get, QUICK_MS } from './service.js';

const PAUSE_MS = 150;

let wanted = false;
let busy = false;

const figure = ({ camera, occasion, picture }) =>
  make('figure', '', image(picture, 'The outlines in the latest frame'), make('figcaption', '', [camera, occasion].filter(Boolean).join(' · ')));

async function poll() {
  busy = wanted && !document.hidden && !byId('live-view').hidden;
  if (!busy) return;
  try {
    byId('frames').replaceChildren(...(await get('frames', [], QUICK_MS)).frames.map(figure));
  } catch (error) {
    console.debug(error);
  }
  setTimeout(poll, PAUSE_MS);
}

function want(on) {
  wanted = on;
  byId('show-frames').setAttribute('aria-pressed', String(on));
  byId('belt').classList.toggle('framed', on);
  if (!busy) poll();
}

export function showFrames(state) {
  byId('show-frames').hidden = !state.frames;
  want(wanted && state.frames);
}

byId('show-frames').addEventListener('click', () => want(!wanted));
for (const list of ['latest', 'rejects']) byId(list).addEventListener('click', () => want(false));
