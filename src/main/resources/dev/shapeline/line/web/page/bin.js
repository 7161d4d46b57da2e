// The bin that a part was really given, which is known a moment after its answer.
import { make } from './dom.js';

/** Why a part got bin 0. */
export const REASONS = {
  REJECTED: 'Not matched',
  RECIPE: 'By the recipe',
  NO_RECIPE: 'No recipe',
  NOT_IN_RECIPE: 'Not in recipe',
  LATE: 'Late',
  UNREAD: 'Not read in time',
  TRIGGER: 'Bad trigger',
  OTHER: 'Other',
};

/** The part of each node that says its bin. */
const shown = new WeakMap();

/** Until its record comes, nobody knows that a part has got the bin that it is meant for. */
export function binWords({ given, recipe, decidedBin }) {
  if (given?.withheld) return `Bin 0: ${REASONS[given.reason].toLowerCase()}`;
  if (!recipe) return '';
  return given || !decidedBin ? `Bin ${given?.bin ?? 0}` : `For bin ${decidedBin}`;
}

function word(node) {
  const part = shown.get(node);
  const text = binWords(part);
  if (node.textContent !== text) node.textContent = text;
  node.hidden = !text;
  node.classList.toggle('withheld', Boolean(part.given?.withheld));
  return node;
}

export function binOf(part, tag, classes = '') {
  const node = make(tag, `given ${classes}`);
  shown.set(node, part);
  return word(node);
}

export function showBins() {
  for (const node of document.querySelectorAll('.given')) word(node);
}
