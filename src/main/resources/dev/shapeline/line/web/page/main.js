// Polls the service, one request at a time, and shows the view that the address names.
import { byId, write } from './dom.js';
import { showFigures } from './figures.js';
import './find.js';
import { showFrames } from './frames.js';
import { showGallery } from './gallery.js';
import { showGroups } from './groups.js';
import { keys, showLive } from './live.js';
import { showLock } from './lock.js';
import { get, QUICK_MS } from './service.js';
import { leadToSetup, showSetup } from './setup.js';
import { showStale, showStatus } from './status.js';
import { showCameras } from './teach.js';
import { showTrends } from './trends.js';
import { clock } from './words.js';

const POLL_MS = 500;
const STALE_MS = 3000;
const WATCH_MS = 3000;

/** What each view does with every new state. */
const VIEWS = {
  live: showFigures,
  trends: every(WATCH_MS, showTrends),
  unknown: every(WATCH_MS, showGroups),
  find: () => {},
  gallery: showGallery,
  setup: showSetup,
};

let state = null;
/** When the first unanswered request was sent. A hidden tab polls rarely, and that is no lost connection. */
let waiting = null;

/** Calls no more often than this, and never while the last call is still busy. */
function every(millis, show) {
  let next = 0;
  return async () => {
    if (Date.now() < next) return;
    next = Infinity;
    await show();
    next = Date.now() + millis;
  };
}

function showView() {
  const tabs = [...byId('tabs').children];
  for (const tab of tabs) tab.hidden = tab.classList.contains('absent') || (tab.classList.contains('watch') && !state?.watched);
  const current = tabs.find((tab) => tab.hash === location.hash && !tab.hidden) ?? tabs[0];
  for (const tab of tabs) {
    tab.setAttribute('aria-current', tab === current ? 'page' : 'false');
    byId(`${tab.hash.slice(1)}-view`).hidden = tab !== current;
  }
  if (state) VIEWS[current.hash.slice(1)](state);
}

async function poll() {
  waiting ??= Date.now();
  try {
    state = await get('state', keys().map((key) => ['have', key]), QUICK_MS);
    waiting = null;
    showStatus(state);
    showLock(state);
    showLive(state);
    showFrames(state);
    showCameras(state.gallery?.cameras ?? []);
    leadToSetup(state);
    showView();
  } catch (error) {
    console.debug(error);
  }
  setTimeout(poll, POLL_MS);
}

function tick() {
  if (waiting !== null && Date.now() - waiting > STALE_MS) showStale(waiting);
  write('clock', clock(Date.now()));
}

window.addEventListener('hashchange', () => {
  showView();
  scrollTo(0, 0);
});
setInterval(tick, POLL_MS);
tick();
poll();
