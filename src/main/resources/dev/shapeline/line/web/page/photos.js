// The first run's photos: what is traced in them, and the label that each part is to be taught as.
import { byId, image, make, write } from './dom.js';
import { onDrop, onFiles, packed } from './files.js';
import { post } from './service.js';
import { teachParts } from './teach.js';
import { plural } from './words.js';

let files = [];
/** Each part that can be taught, with the field for its label. */
let parts = [];
let wanted = null;
let tracing = false;

export const camera = () => byId('setup-camera').value;
export const hasPhotos = () => files.length > 0;

export const scene = ({ name, picture, found }) =>
  make('figure', 'scene', image(picture, 'The photo, with the outlines that are traced in it'),
    make('figcaption', found ? '' : 'fault', make('bdi', '', name), ` · ${found ? plural(found, 'part') : 'no part is found'}`));

/** One request at a time, and only the last counts. Photos that cannot be traced leave those before them in place. */
export async function trace(chosen = wanted ?? files) {
  wanted = chosen;
  if (tracing) return;
  tracing = true;
  byId('teach-parts').disabled = true;
  say('', chosen.length ? 'Tracing…' : '');
  const by = camera();
  const reply = chosen.length ? await post('scenes', { camera: by }, packed(chosen)).catch((error) => error) : { photos: [], warnings: [] };
  tracing = false;
  if (wanted !== chosen || by !== camera()) return trace();
  wanted = null;
  if (reply instanceof Error) say('fault', reply.message);
  else show(chosen, reply);
  showReady();
}

function say(tone, text) {
  byId('photos-note').className = tone;
  write('photos-note', text);
}

const isSame = (one, other) => one.file === other.file && Math.hypot(one.at.x - other.at.x, one.at.y - other.at.y) < 2;

function show(chosen, { photos, warnings }) {
  const typed = parts;
  [files, parts] = [chosen, []];
  say('', '');
  byId('scenes').replaceChildren(...photos.map(scene), ...warnings.map((warning) => make('p', 'warning', warning)));
  byId('traced').replaceChildren(...photos.flatMap((photo) => photo.parts.map((part, i) => tile(part, `${photo.name}, part ${i + 1}`, typed))));
  byId('photos-clear').hidden = files.length === 0;
  byId('no-parts').hidden = parts.length > 0;
  byId('label-all-row').hidden = parts.length < 2;
}

function tile({ mark, picture, holes, size, fault }, title, typed) {
  const value = typed.find((part) => isSame(part.mark, mark))?.input.value ?? '';
  const input = Object.assign(make('input'), { value, ariaLabel: `Label of ${title}`, placeholder: 'Label', maxLength: 200, autocomplete: 'off', autocapitalize: 'off' });
  input.setAttribute('list', 'known-labels');
  if (!fault) parts.push({ mark, input });
  return make('div', 'entry', image(picture), make('small', '', title),
    ...(fault ? [make('small', 'fault', fault)] : [make('small', '', `${size} across`), make('small', '', plural(holes, 'hole')), input]));
}

const labelled = () => parts.filter(({ input }) => input.value.trim()).map(({ mark, input }) => ({ ...mark, label: input.value }));

function showReady() {
  const { length } = labelled();
  byId('teach-parts').disabled = tracing || length === 0;
  write('teach-parts', length ? `Teach ${plural(length, 'part')}…` : 'Teach…');
}

function labelAll(label) {
  byId('label-all').value = label;
  for (const { input } of parts) input.value = label;
  showReady();
}

const addPhotos = (more) => trace([...(wanted ?? files), ...more]);

onFiles(byId('photos-drop'), addPhotos);
onDrop(byId('setup-view'), addPhotos);
byId('photos-clear').addEventListener('click', () => trace([]));
byId('setup-camera').addEventListener('change', () => trace());
byId('traced').addEventListener('input', showReady);
byId('label-all').addEventListener('input', ({ target }) => labelAll(target.value));
byId('teach-parts').addEventListener('click', () => teachParts(`Teach ${plural(labelled().length, 'part')}`, camera(), packed(files, labelled())));
document.addEventListener('published', ({ detail: { kind } }) => kind === 'file' && labelAll(''));
