// The editor of what an entry is held to. It keeps a draft, which the service tries as one types, and which only the preview publishes.
import { openChange, preview } from './change.js';
import { button, byId, cut, make, write } from './dom.js';
import { capital, measureCard, zoneCard } from './limits.js';
import { measureMark, pickMark, zoneMark } from './marks.js';
import { post } from './service.js';
import { surveyed } from './snap.js';
import { redraw, showRings } from './stage.js';
import { click, hover, showTools, toolMark } from './tools.js';
import { count, plural } from './words.js';

const TYPING_MS = 250;
const BUSY = 429;
const REJECTS = 5;

/** The entry as the service gave it. Its own draft stays as it was. */
let sheet = null;
let rings = [];
let draft = null;
/** By measure or zone of the draft: its card, and what the service last found for it. */
let cards = new Map();
let found = new Map();
let tried = null;
let focused = null;
let typing = 0;
let trying = false;

const content = (one) => JSON.stringify({ ...one, revision: 0 });
const isEdited = () => content(draft) !== content(sheet.draft);

/** A draft that was left unpublished is taken up again, unless the entry has changed. */
export async function openEditor(id) {
  try {
    const opened = await post('entry', { id });
    const resumed = sheet && content(sheet.draft) === content(opened.draft);
    draft = resumed ? { ...draft, revision: opened.draft.revision } : structuredClone(opened.draft);
    sheet = opened;
  } catch (error) {
    return openChange(error.message);
  }
  rings = sheet.rings.map(surveyed);
  byId('editor-title').replaceChildren(cut(sheet.label));
  write('editor-scope', sheet.samples > 1 ? `${plural(sheet.samples, 'sample')}, shown on ${draft.id}` : '');
  write('tolerance-unit', sheet.unit ? `${sheet.unit.trim()} or %` : 'its own units or %');
  byId('unscaled').hidden = sheet.unit === ' mm';
  byId('thread').hidden = sheet.unit !== ' mm' || !sheet.proposals.some(({ kind }) => kind === 'pitch');
  byId('thread-name').value = sheet.thread ?? '';
  write('thread-fault', '');
  byId('editor').showModal();
  showRings(rings, { click, hover, marks });
  showTools(sheet.kinds, rings, { measure: addMeasure, zone: addZone, pick: (at) => setPick([at]) });
  showDraft();
}

function marks() {
  const taken = [];
  const tone = (item) => (item === focused ? 'focused' : '');
  return [
    ...draft.zones.map((zone, i) => zoneMark(zone, i + 1, tone(zone), taken)),
    ...draft.measures.map((measure) => measureMark(measure, found.get(measure), rings, tone(measure), taken)),
    ...draft.pick.map((point) => pickMark(point, taken)),
    toolMark(),
  ];
}

function freeName(stem) {
  let name = stem;
  for (let number = 2; draft.measures.some((measure) => measure.name === name); number++) name = `${stem}-${number}`;
  return name;
}

const addMeasure = (kind, at) => add('measures', { name: freeName(kind.word), kind: kind.word, at, min: '', max: '' });
const addZone = (points) => add('zones', { points, ignore: false, tolerance: '' });

function add(list, item) {
  draft[list].push(item);
  focused = item;
  showDraft();
  cards.get(item).node.scrollIntoView({ block: 'nearest' });
}

function setPick(points) {
  draft.pick = points;
  showDraft();
}

const remover = (list, item) => () => {
  draft[list] = draft[list].filter((other) => other !== item);
  showDraft();
};

function showDraft() {
  const kindOf = (measure) => sheet.kinds.find(({ word }) => word === measure.kind);
  cards = new Map([
    ...draft.measures.map((one) => [one, measureCard(one, kindOf(one), sheet.unit, changed, remover('measures', one))]),
    ...draft.zones.map((one, i) => [one, zoneCard(one, i + 1, sheet.unit, changed, remover('zones', one))]),
  ]);
  for (const [item, { node }] of cards) {
    for (const type of ['focusin', 'pointerenter']) node.addEventListener(type, () => focus(item));
  }
  for (const list of ['measures', 'zones']) byId(`editor-${list}`).replaceChildren(...draft[list].map((item) => cards.get(item).node));
  const open = sheet.proposals.filter((one) => !draft.measures.some(({ name, kind, at }) => name === one.name || (kind === one.kind && JSON.stringify(at) === JSON.stringify(one.at))));
  byId('proposals').replaceChildren(...open.map((one) => button('', () => add('measures', structuredClone(one)), `+ ${one.name}`)));
  showValues();
  byId('pick-row').hidden = draft.pick.length === 0;
  byId('editor-tolerance').value = draft.tolerance;
  byId('editor-flipped').value = draft.flippedLabel ? 'label' : draft.rejectFlipped ? 'reject' : '';
  byId('editor-twin').value = draft.flippedLabel;
  byId('ungauged').checked = draft.ungauged;
  byId('ungauged-row').hidden = !sheet.escapes && !sheet.draft.ungauged;
  changed(0);
}

function focus(item) {
  focused = item;
  redraw();
}

function changed(wait = TYPING_MS) {
  byId('twin-row').hidden = byId('editor-flipped').value !== 'label';
  byId('editor-preview').disabled = byId('editor-discard').disabled = !isEdited();
  byId('editor-panel').ariaBusy = true;
  redraw();
  clearTimeout(typing);
  typing = setTimeout(attempt, wait);
}

/** One request at a time. A reply is shown only if the draft is still what was asked. */
async function attempt() {
  if (trying) return;
  const asked = JSON.stringify(draft);
  trying = true;
  const trial = await post('entry/try', {}, asked).catch((error) => error);
  trying = false;
  if (!byId('editor').open) return;
  if (asked !== JSON.stringify(draft) || trial.status === BUSY) return changed();
  byId('editor-panel').ariaBusy = false;
  write('editor-fault', trial instanceof Error ? trial.message : (capital(trial.fault) ?? ''));
  if (!(trial instanceof Error)) showTrial(trial);
}

/** Cards that are built anew keep their last values, so that none moves under the pointer. */
function showValues() {
  for (const [measure, result] of found) cards.get(measure)?.show(result, tried);
}

function showTrial(trial) {
  found = new Map(draft.measures.map((measure, i) => [measure, trial.measures[i]]));
  tried = trial;
  showValues();
  write('catches', trial.catches ? `Catches ${trial.catches}.` : '');
  const passing = (parts, noun) => {
    const { length } = parts.filter((part) => part.passes);
    return make('span', length < parts.length ? 'fault' : 'done', `${count(length)} of ${plural(parts.length, noun)}`);
  };
  const rejects = [...trial.samples, ...trial.recent].filter((part) => !part.passes).slice(0, REJECTS);
  byId('editor-rejects').replaceChildren(...rejects.flatMap(({ id, reason }, i) =>
    [...(i ? [] : [make('h2', '', 'Would be turned away')]), make('small', '', make('b', '', id), `: ${reason}`)]));
  byId('editor-passing').replaceChildren(passing(trial.samples, 'sample'), ...(trial.recent.length ? [' and ', passing(trial.recent, 'recent part')] : []), ' would pass');
  redraw();
}

function readFlipRule() {
  const rule = byId('editor-flipped').value;
  draft.flippedLabel = rule === 'label' ? byId('editor-twin').value.trim() : '';
  // Until it has a label of its own, a mirror image must not pass as this one.
  draft.rejectFlipped = rule !== '' && !draft.flippedLabel;
  changed();
}

byId('editor-flipped').addEventListener('change', readFlipRule);
byId('editor-twin').addEventListener('input', readFlipRule);
byId('editor-tolerance').addEventListener('input', ({ target }) => {
  draft.tolerance = target.value;
  changed();
});
byId('ungauged').addEventListener('change', ({ target }) => {
  draft.ungauged = target.checked;
  changed();
});
byId('thread').addEventListener('submit', async (event) => {
  event.preventDefault();
  const asked = draft;
  const { measures, message } = await post('entry/thread', { id: draft.id, thread: byId('thread-name').value }).catch((error) => error);
  if (asked !== draft) return;
  write('thread-fault', message ?? '');
  if (!measures) return;
  draft.measures = [...draft.measures.filter((old) => !measures.some(({ name }) => name === old.name)), ...measures];
  showDraft();
});
byId('pick-remove').addEventListener('click', () => setPick([]));
byId('editor-discard').addEventListener('click', () => {
  draft = structuredClone(sheet.draft);
  showDraft();
});
byId('editor-preview').addEventListener('click', () => {
  openChange('Change what this label is held to');
  preview('entry', {}, JSON.stringify(draft));
});
document.addEventListener('published', ({ detail: { kind } }) => {
  if (kind !== 'entry') return;
  sheet = null;
  byId('editor').close();
});
