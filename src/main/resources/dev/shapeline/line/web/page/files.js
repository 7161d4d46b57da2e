// Files that are chosen or dropped, and how they travel.
import { isUnlocked } from './lock.js';

/** A line of JSON that lists the files and any labelled parts in them, and then the files. */
export const packed = (files, parts = []) =>
  new Blob([`${JSON.stringify({ files: files.map(({ name, size }) => ({ name, size })), parts })}\n`, ...files]);

/** A locked page takes no file, and neither does it let the browser open one in its place. */
export function onDrop(target, take) {
  target.addEventListener('dragover', (event) => {
    event.preventDefault();
    event.dataTransfer.dropEffect = isUnlocked() ? 'copy' : 'none';
  });
  target.addEventListener('drop', (event) => {
    event.preventDefault();
    event.stopPropagation();
    if (isUnlocked() && event.dataTransfer.files.length > 0) take([...event.dataTransfer.files]);
  });
}

/** For an element of the class "drop", which has a button and a hidden input. */
export function onFiles(zone, take) {
  const input = zone.querySelector('input');
  zone.querySelector('button').addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    if (input.files.length > 0) take([...input.files]);
    input.value = '';
  });
  onDrop(zone, take);
}
