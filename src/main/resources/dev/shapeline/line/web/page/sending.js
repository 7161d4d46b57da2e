// The first run's last step: what the line would say of a photo, and then the photo sent through the line itself.
import { byId, facts, make } from './dom.js';
import { onFiles, packed } from './files.js';
import { camera, scene } from './photos.js';
import { post, sendPhoto } from './service.js';
import { measured, VERDICTS } from './words.js';

let photo = null;
let sent = false;

export const hasSent = () => sent;

const note = (tone, text) => byId('answers').replaceChildren(make('p', tone, text));

async function look([file]) {
  const mine = { file, camera: camera() };
  photo = mine;
  byId('send-row').hidden = true;
  byId('send-scene').replaceChildren();
  note('', 'Tracing…');
  const reply = await post('scenes', { camera: mine.camera, to: 'sort' }, packed([file])).catch((error) => error);
  if (photo !== mine) return;
  if (reply instanceof Error) return note('fault', reply.message);
  byId('send-scene').replaceChildren(...reply.photos.map(scene));
  byId('send-row').hidden = false;
  note('', '');
}

const answer = ({ verdict, label, reason, recipe, bin, late, measurements }, i) =>
  make('div', `item ${verdict ?? 'INVALID'}`, make('div', 'about',
    make('div', 'badges', make('b', '', `Part ${i + 1}`), make('span', 'verdict', VERDICTS[verdict] ?? 'Unanswered'), make('span', 'bin', recipe ? `Bin ${bin}` : 'No recipe')),
    label && make('bdi', '', label),
    reason && make('small', '', reason),
    late && make('small', 'fault', 'The answer came after the deadline, so the part gets bin 0.'),
    measurements?.length > 0 && facts('measures', measurements.map(({ name, value, ok }) =>
      [name, make('span', ok ? '' : 'failed', (ok ? '' : '✕ ') + (value === null ? 'missing' : measured(value)))]))));

onFiles(byId('send-drop'), look);
byId('setup-camera').addEventListener('change', () => photo && look([photo.file]));
document.addEventListener('published', () => {
  photo = null;
  byId('send-row').hidden = true;
  for (const id of ['send-scene', 'answers']) byId(id).replaceChildren();
});
byId('send').addEventListener('click', async () => {
  byId('send').disabled = true;
  note('', 'Sending…');
  try {
    const answers = await sendPhoto(photo.file, { id: photo.file.name, ...(photo.camera && { camera: photo.camera }) });
    byId('answers').replaceChildren(...answers.map(answer));
    sent = true;
  } catch (error) {
    note('fault', error.message);
  }
  byId('send').disabled = false;
});
