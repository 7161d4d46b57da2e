// The gallery, which the service searches and cuts into pages.
import { byId, count, figure, get, image, line, make, write } from './dom.js';

const TYPING_MS = 200;

let page = 0;
let requests = 0;
let typing = 0;
/** Names the gallery on the page; null when it must be fetched. */
let loaded = null;

byId('previous').addEventListener('click', () => load(page - 1));
byId('next').addEventListener('click', () => load(page + 1));
byId('find').addEventListener('input', () => {
  clearTimeout(typing);
  typing = setTimeout(() => load(0), TYPING_MS);
});

export function showGallery({ started, gallery }) {
  write('revision', [
    gallery.revision >= 0 && `revision ${gallery.revision}`,
    `${count(gallery.entries)} ${gallery.entries === 1 ? 'entry' : 'entries'}`,
    gallery.model && 'with a learned model',
  ].filter(Boolean).join(' · '));
  const current = `${started}-${gallery.revision}-${gallery.entries}`;
  if (loaded !== current) {
    loaded = current;
    load(page);
  }
}

async function load(wanted) {
  const request = ++requests;
  const find = byId('find').value;
  page = wanted;
  try {
    const found = await get('page/gallery', { find, page });
    if (request === requests) show(found, find);
  } catch {
    loaded = null;
  }
}

function show(found, find) {
  page = found.page;
  write('pages', `${count(page + 1)} / ${count(found.pages)}`);
  byId('previous').disabled = page === 0;
  byId('next').disabled = page + 1 === found.pages;
  const entries = found.entries.map((entry) => {
    const detail = entry.tolerance ? `± ${figure(entry.tolerance)}${entry.unit}` : entry.id;
    const node = make('div', 'entry', image(entry.picture), line('', entry.label), make('small', 'line', detail));
    return Object.assign(node, { title: entry.id });
  });
  const none = find ? 'No entry has that in its label or id.' : 'Nothing is taught yet. Use: shapeline gallery add FILE';
  byId('entries').replaceChildren(...(entries.length ? entries : [make('p', 'empty', none)]));
}
