// The groups of parts that were turned away and are alike.
import { button, byId, image, make, write } from './dom.js';
import { arrange, inReach } from './hands.js';
import { latest } from './service.js';
import { askToTeach } from './teach.js';
import { moment, plural } from './words.js';

export const showGroups = latest('groups', show, (error) => write('groups-note', error.message));

function show({ groups, unlisted }) {
  const list = byId('groups');
  const byName = new Map(groups.map((group) => [group.name, group]));
  if (list.children.length === 0 || !(inReach(list) || byId('change').open)) {
    arrange(list, [...byName.keys()], (name) => card(byName.get(name)));
  }
  for (const node of list.children) {
    const group = byName.get(node.dataset.key);
    node.querySelector('h3').textContent = group ? plural(group.count, 'part') : 'Gone';
    node.querySelector('time').textContent = group ? `last seen ${moment(group.lastSeen)}` : '';
    node.querySelector('button').hidden = !group?.teachable;
  }
  const more = unlisted ? `${plural(unlisted, 'smaller group')} not shown.` : '';
  write('groups-note', groups.length ? more : 'No two parts that were turned away are alike.');
}

const card = ({ name, relative, picture }) =>
  make('div', 'group',
    image(picture),
    make('div', 'about',
      make('h3', ''),
      make('span', '', relative ? `turned away as ${relative}` : 'like nothing taught'),
      make('small', '', `group ${name}`),
      make('small', '', make('time', '')),
      button('writes', () => askToTeach('group', { group: name }, `Teach the group ${name}`, picture), 'Teach…')));
