// Asks for the bin of each label.
import { openChange, preview } from './change.js';
import { byId, field, make } from './dom.js';
import { post } from './service.js';

let draft = null;

/** An empty name makes a new recipe. */
export async function editRecipe(name) {
  try {
    draft = await post('bins', { name });
  } catch (error) {
    return openChange(error.message);
  }
  Object.assign(byId('recipe-name'), { value: name, readOnly: name !== '' });
  byId('recipe-use').checked = draft.use;
  byId('recipe-bins').replaceChildren(...draft.bins.map(({ label, bin }) =>
    field(make('bdi', '', label), Object.assign(make('input'), { value: bin, placeholder: 'none', inputMode: 'numeric', maxLength: 5, autocomplete: 'off' }))));
  openChange(name ? `Change the recipe ${name}` : 'A new recipe', byId('recipe'));
}

byId('recipe').addEventListener('submit', (event) => {
  event.preventDefault();
  const typed = byId('recipe-bins').querySelectorAll('input');
  const bins = draft.bins.map(({ label }, i) => ({ label, bin: typed[i].value }));
  preview('bins', {}, JSON.stringify({ ...draft, name: byId('recipe-name').value, use: byId('recipe-use').checked, bins }));
});
