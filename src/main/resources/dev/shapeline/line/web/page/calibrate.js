// The first run's calibration: from a round part of a known diameter, or from a chessboard.
import { openChange, preview } from './change.js';
import { byId, write } from './dom.js';
import { onFiles, packed } from './files.js';

const form = byId('calibrate');

let files = [];

/** The name that was last sent. */
export let calibrated = '';

const isBoard = () => form.elements.from.value === 'board';

function showWay() {
  for (const [id, board] of [['by-disc', false], ['by-board', true]]) byId(id).hidden = byId(id).disabled = board !== isBoard();
  byId('plane-row').hidden = files.length < 2;
  write('plane-text', isBoard() ? 'The photo with the board flat on the belt' : 'The photo to use');
  write('calibrate-files', files.map(({ name }) => name).join(', '));
  byId('calibrate-try').disabled = files.length === 0;
}

/** With several photos nothing is chosen, since the wrong one for the belt gives a wrong scale and no sign of it. */
function choose(chosen) {
  files = chosen;
  byId('plane').replaceChildren(...(files.length > 1 ? [new Option('Choose…', '')] : []), ...files.map(({ name }, i) => new Option(name, i)));
  showWay();
}

onFiles(byId('calibrate-drop'), choose);
form.elements.from.addEventListener('change', showWay);
form.addEventListener('submit', (event) => {
  event.preventDefault();
  const first = files[byId('plane').value];
  const typed = Object.fromEntries(new FormData(form));
  calibrated = typed.camera.trim().normalize();
  openChange(`Calibrate the camera ${calibrated}`);
  preview('camera', typed, packed(isBoard() ? [first, ...files.filter((file) => file !== first)] : [first]));
});
document.addEventListener('published', ({ detail: { kind } }) => kind === 'camera' && choose([]));
showWay();
