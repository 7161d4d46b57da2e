// The gallery: its entries, which the service searches and cuts into pages, its recipes and its history.
import { openChange, preview } from './change.js';
import { button, byId, empty, facts, fill, make, write } from './dom.js';
import { openEditor } from './editor.js';
import { onDrop, onFiles, packed } from './files.js';
import { editRecipe } from './recipe.js';
import { latest } from './service.js';
import { askToTeach } from './teach.js';
import { entry } from './tiles.js';
import { count, day, plural } from './words.js';

const TYPING_MS = 200;

let page = 0;
let typing = 0;
/** Names the gallery on the page; null when it must be fetched. */
let loaded = null;

function retry() {
  loaded = null;
}

const loadEntries = latest('gallery', showEntries, retry);
const loadRecipes = latest('recipes', showRecipes, retry);
const loadHistory = latest('history', showHistory, (error) => fill('history', error.message, (text) => [empty(text)]));
const turn = (wanted) => loadEntries({ find: byId('find-entry').value, page: wanted });

export function showGallery({ started, gallery }) {
  byId('gallery-view').classList.toggle('restoring', !gallery);
  if (!gallery) return;
  write('revision', [
    `revision ${gallery.revision}`,
    plural(gallery.entries, 'entry', 'entries'),
    gallery.model && 'with a learned model',
  ].filter(Boolean).join(' · '));
  const current = `${started}-${gallery.revision}`;
  if (loaded === current) return;
  loaded = current;
  turn(page);
  loadRecipes();
  loadHistory();
}

function showEntries(found, { find }) {
  page = found.page;
  write('pages', `${count(page + 1)} / ${count(found.pages)}`);
  byId('pager').hidden = found.pages === 1;
  byId('previous').setAttribute('aria-disabled', page === 0);
  byId('next').setAttribute('aria-disabled', page + 1 === found.pages);
  const entries = found.entries.map((one) => entry(one, button('writes', () => openEditor(one.id), 'Edit…')));
  const none = find ? 'No entry has that in its label or id.' : 'Nothing is taught yet. “Set up” leads through it.';
  byId('entries').replaceChildren(...(entries.length ? entries : [empty(none)]));
}

function change(title, kind, parameters) {
  openChange(title);
  preview(kind, parameters);
}

function showRecipes({ recipes, cameras }) {
  byId('recipe-scope').hidden = cameras.length === 0 || recipes.length === 0;
  fill('recipe-camera', cameras, () => [new Option('the whole line', ''), ...cameras.map((name) => new Option(`camera ${name}`, name))]);
  const use = (name) => {
    const scope = byId('recipe-camera').selectedOptions[0];
    change(`Use the recipe ${name} for ${scope.text}`, 'recipe', { name, camera: scope.value });
  };
  const rows = recipes.map(({ name, bins, labels, usedBy }) => make('div', 'item',
    make('details', '',
      make('summary', '',
        make('b', '', name),
        ...usedBy.map((user) => make('span', 'verdict MATCHED', `in use for ${user}`))),
      facts('bins', bins.map(({ label, bin }) => [label, `bin ${bin}`])),
      labels > bins.length && make('small', '', `and ${plural(labels - bins.length, 'more label')}`),
      make('div', 'buttons writes', button('', () => editRecipe(name), 'Change the bins…'))),
    (cameras.length > 0 || usedBy.length === 0) && button('writes', () => use(name), 'Use…')));
  byId('recipes').replaceChildren(...(rows.length ? rows : [empty('There are no recipes, so parts get no bins.')]));
}

function showHistory({ changes }) {
  const back = (revision) => change(`Roll back to revision ${revision}`, 'rollback', { revision });
  fill('history', changes, () => changes.map(({ revision, time, note, entries }, i) => make('div', 'item',
    make('div', 'about',
      make('span', '', make('b', '', `${revision} `), make('bdi', '', note)),
      make('small', '', `${time ? `${day(time)} · ` : ''}${plural(entries, 'entry', 'entries')}`)),
    i === 0 ? make('span', 'verdict MATCHED', 'now') : button('writes', () => back(revision), 'Roll back…'))));
}

const teachFiles = (files) => askToTeach('file', {}, `Teach ${files.length > 1 ? plural(files.length, 'file') : files[0].name}`, null, packed(files));

byId('previous').addEventListener('click', () => turn(page - 1));
byId('next').addEventListener('click', () => turn(page + 1));
byId('find-entry').addEventListener('input', () => {
  clearTimeout(typing);
  typing = setTimeout(() => turn(0), TYPING_MS);
});
byId('new-recipe').addEventListener('click', () => editRecipe(''));
onFiles(byId('drop'), teachFiles);
onDrop(document, teachFiles);
