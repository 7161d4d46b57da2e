// A part that is held over the page. Back closes it, as it closes anything on a phone, and so does being left alone.
import { byId } from './dom.js';
import { LEFT_MS, untilLeft } from './hands.js';
import { describe } from './part.js';

const dialog = byId('opened');
let release = 0;
/** The page's own step back comes late, and must not close the next part. */
let stepping = false;

export function openPart(part) {
  byId('opened-part').replaceChildren(describe(part, true));
  if (dialog.open) return;
  history.pushState({ opened: true }, '');
  dialog.showModal();
  releaseIn(LEFT_MS);
}

function releaseIn(millis) {
  clearTimeout(release);
  release = setTimeout(() => (untilLeft() > 0 ? releaseIn(untilLeft()) : dialog.close()), millis);
}

window.addEventListener('popstate', () => {
  if (!stepping) dialog.close();
  stepping = false;
});
dialog.addEventListener('close', () => {
  if (dialog.open) return;
  clearTimeout(release);
  stepping = Boolean(history.state?.opened);
  if (stepping) history.back();
});
