// Asks what a part, a group or a file is to be taught as.
import { openChange, preview } from './change.js';
import { byId, fill, image, make } from './dom.js';
import { get } from './service.js';

let subject = null;

function ask(title, picture, shown) {
  byId('teach').reset();
  byId('teach-label-row').hidden = !shown.label;
  byId('teach-label').required = shown.label && !shown.file;
  byId('teach-label').placeholder = shown.file ? 'As the file says' : '';
  byId('teach-picture').replaceChildren(...(picture ? [image(picture)] : []));
  for (const field of document.querySelectorAll('.of-file')) field.hidden = !shown.file;
  openChange(title, byId('teach'));
}

/** Files may label their own shapes, and may lack a scale. */
export function askToTeach(kind, parameters, title, picture, body) {
  subject = { kind, parameters, body };
  ask(title, picture, { label: true, file: Boolean(body) });
  suggest(byId('teach-label'));
}

/** For parts that have their labels. The form is a step back from the preview. */
export function teachParts(title, camera, body) {
  subject = { kind: 'file', parameters: { camera }, body };
  ask(title, null, { label: false, file: false });
  byId('teach').requestSubmit();
}

export function showCameras(cameras) {
  fill('teach-camera', cameras, () => [new Option('None', ''), ...cameras.map((name) => new Option(name, name))]);
}

/** Offers the labels that exist, so that a slip of the finger makes no new one. */
async function suggest({ value }) {
  const { labels = [] } = await get('labels', { find: value }).catch(() => ({}));
  fill('known-labels', labels, () => labels.map((label) => make('option', '', label)));
}

document.addEventListener('input', ({ target }) => target.list?.id === 'known-labels' && suggest(target));

byId('teach').addEventListener('submit', (event) => {
  event.preventDefault();
  const typed = [...new FormData(byId('teach'))].filter(([, value]) => value.trim());
  preview(subject.kind, { ...subject.parameters, ...Object.fromEntries(typed) }, subject.body);
});
