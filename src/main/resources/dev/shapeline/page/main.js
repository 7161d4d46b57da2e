// Polls the service, one request at a time, and says so when what the page shows is no longer true.
import { clock, get, write } from './dom.js';
import { showFigures } from './figures.js';
import { showGallery } from './gallery.js';
import { keys, lastSeen, showParts } from './parts.js';

const POLL_MS = 500;
const STALE_MS = 3000;
const IDLE_MS = 30_000;

let state = null;
let heard = Date.now();

async function poll() {
  try {
    const fresh = await get('page/state', keys().map((key) => ['have', key]));
    showFigures(fresh);
    showParts(fresh);
    showGallery(fresh);
    state = fresh;
    heard = Date.now();
  } catch (error) {
    console.debug(error);
  }
  showStatus();
  setTimeout(poll, POLL_MS);
}

function status() {
  if (Date.now() - heard > STALE_MS) {
    return ['stale', 'No connection', `Nothing here is newer than ${clock(heard)}. Trying again.`];
  }
  if (state === null) return ['connecting', 'Connecting', ''];
  if (lastSeen() === undefined) return ['idle', 'Idle', 'No part has arrived yet.'];
  if (state.now - lastSeen() > IDLE_MS) return ['idle', 'Idle', `No part since ${clock(lastSeen())}.`];
  return ['live', 'Live', ''];
}

function showStatus() {
  const [kind, name, note] = status();
  document.body.dataset.status = kind;
  document.title = kind === 'live' ? 'Shapeline' : `${name} · Shapeline`;
  write('status', name);
  write('note', note);
  write('clock', clock(Date.now()));
}

setInterval(showStatus, POLL_MS);
poll();
