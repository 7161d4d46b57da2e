// The first run: five steps from an empty line to a sorted part, each ticked off by what the line really has.
import { calibrated } from './calibrate.js';
import { byId, write } from './dom.js';
import { camera, hasPhotos, trace } from './photos.js';
import { editRecipe } from './recipe.js';
import { hasSent } from './sending.js';
import { plural } from './words.js';

let led = false;
let inUse = '';
let cameras = null;
/** The revision of a calibration that the photos have not been traced by yet. */
let fresh = null;

/** An empty line opens here, unless the address names a view. */
export function leadToSetup({ gallery, writable }) {
  byId('setup-tab').classList.toggle('absent', !writable && gallery?.entries !== 0);
  if (!gallery || led) return;
  led = true;
  if (gallery.entries === 0 && !location.hash) location.replace('#setup');
}

export function showSetup({ gallery, writable }) {
  byId('setup-locked').hidden = !writable;
  byId('setup-closed').hidden = writable;
  if (!gallery) return;
  inUse = gallery.inUse[''] ?? '';
  showCameras(gallery);
  byId('follow-row').hidden = byId('follow').disabled = !gallery.unscaled;
  byId('give-bins').disabled = gallery.entries === 0;
  write('give-bins', inUse ? 'Change the bins…' : 'Give bins…');
  tick('photos', hasPhotos() && 'Traced');
  tick('camera', camera() && `Calibrated: ${camera()}`);
  tick('teach', gallery.entries > 0 && plural(gallery.entries, 'entry', 'entries'));
  tick('bins', inUse && `Recipe ${inUse}`);
  tick('send', hasSent() && 'Sent');
}

function tick(step, text) {
  byId(`step-${step}`).classList.toggle('complete', Boolean(text));
  write(`step-${step}-state`, text || '');
}

/** The camera that was just calibrated is chosen, or else the one that was, or else the only one. */
function showCameras({ cameras: names, revision }) {
  const arrived = fresh !== null && revision >= fresh;
  if (!arrived && JSON.stringify(names) === cameras) return;
  cameras = JSON.stringify(names);
  const chosen = [arrived && calibrated, camera(), names.length === 1 && names[0]].find((name) => names.includes(name)) ?? '';
  byId('setup-camera').replaceChildren(...names.map((name) => new Option(name, name)), new Option('None: sizes in pixels', ''));
  byId('setup-camera').value = chosen;
  byId('setup-camera-row').hidden = names.length === 0;
  if (arrived) fresh = null;
  trace();
}

byId('setup-unlock').addEventListener('click', () => byId('lock').click());
byId('teach-drawing').addEventListener('click', () => byId('file').click());
byId('give-bins').addEventListener('click', () => editRecipe(inUse));
document.addEventListener('published', ({ detail: { kind, revision } }) => {
  if (kind === 'camera') fresh = revision;
});
