// Asks what a part, a group or a file is to be taught as.
import { openChange, preview } from './change.js';
import { byId, fill, image, make } from './dom.js';
import { get } from './service.js';

let subject = null;

/** A file may label its own shapes, and may lack a scale. */
export function askToTeach(kind, parameters, title, picture, file) {
  subject = { kind, parameters, file };
  byId('teach').reset();
  byId('teach-label').required = !file;
  byId('teach-label').placeholder = file ? 'As the file says' : '';
  byId('teach-picture').replaceChildren(...(picture ? [image(picture)] : []));
  for (const field of document.querySelectorAll('.of-file')) field.hidden = !file;
  openChange(title, true);
  byId('teach-label').focus();
  suggest();
}

export function showCameras(cameras) {
  fill('teach-camera', cameras, () => [new Option('None', ''), ...cameras.map((name) => new Option(name, name))]);
}

/** Offers the labels that exist, so that a slip of the finger makes no new one. */
async function suggest() {
  const { labels = [] } = await get('labels', { find: byId('teach-label').value }).catch(() => ({}));
  fill('known-labels', labels, () => labels.map((label) => make('option', '', label)));
}

byId('teach-label').addEventListener('input', suggest);

byId('teach').addEventListener('submit', (event) => {
  event.preventDefault();
  const typed = [...new FormData(byId('teach'))].filter(([, value]) => value.trim());
  preview(subject.kind, { ...subject.parameters, ...Object.fromEntries(typed) }, subject.file);
});
