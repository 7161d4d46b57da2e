// Polls the service, one request at a time, and says so when what the page shows is no longer true.
import { clock, get, request, write } from './dom.js';
import { showFigures } from './figures.js';
import { showGallery } from './gallery.js';
import { keys, lastSeen, showParts } from './parts.js';

const POLL_MS = 500;
const STALE_MS = 3000;
const IDLE_MS = 30_000;

let state = null;
/** When the first unanswered request was sent. A hidden tab polls rarely, and that is no lost connection. */
let waiting = null;
/** Why the service answers no parts, as its readiness probe tells it. */
let fault = null;

async function poll() {
  waiting ??= Date.now();
  try {
    const fresh = await get('page/state', keys().map((key) => ['have', key]));
    const probe = await request('ready');
    const said = await probe.text();
    fault = probe.status === 503 ? said.trim() : null;
    showFigures(fresh);
    showParts(fresh);
    showGallery(fresh);
    state = fresh;
    waiting = null;
  } catch (error) {
    console.debug(error);
  }
  showStatus();
  setTimeout(poll, POLL_MS);
}

function status() {
  if (waiting !== null && Date.now() - waiting > STALE_MS) {
    return ['stale', 'No connection', `Nothing here is newer than ${clock(waiting)}. Trying again.`];
  }
  if (state === null) return ['connecting', 'Connecting', ''];
  if (fault !== null) return ['halted', 'Not sorting', fault];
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
