// Unlocking the page with the token. Until then the style sheet hides everything of the class "writes".
import { byId, write } from './dom.js';
import { post, setToken } from './service.js';

/** A screen that someone walked away from locks itself. */
const UNATTENDED_MS = 600_000;

let relock = 0;

export const isUnlocked = () => document.body.classList.contains('unlocked');

export function showLock({ writable }) {
  byId('lock').hidden = !writable;
  if (!writable && isUnlocked()) lock();
}

function lock() {
  setToken(null);
  document.body.classList.remove('unlocked');
  write('lock', 'Unlock');
  for (const id of ['change', 'editor']) byId(id).close();
}

byId('lock').addEventListener('click', () => {
  write('token-fault', '');
  if (isUnlocked()) lock();
  else byId('unlock').showModal();
});

byId('unlock').addEventListener('close', () => byId('token-form').reset());

byId('token-form').addEventListener('submit', async (event) => {
  event.preventDefault();
  const token = byId('token').value.trim();
  setToken(token);
  try {
    // A browser would refuse to send it.
    if (/[^ -~]/.test(token)) throw new Error('The token is wrong: a token has only ASCII letters, digits and signs. Check the keyboard’s language.');
    await post('token');
    document.body.classList.add('unlocked');
    write('lock', 'Lock');
    byId('unlock').close();
  } catch (error) {
    lock();
    write('token-fault', error.message);
    byId('token').select();
  }
});

for (const type of ['pointerdown', 'keydown']) {
  document.addEventListener(type, () => {
    clearTimeout(relock);
    relock = setTimeout(lock, UNATTENDED_MS);
  });
}
