// The charts of the whole line or of one label, and the alerts.
import { chart } from './chart.js';
import { byId, empty, fill, make, write } from './dom.js';
import { latest } from './service.js';
import { moment } from './words.js';

const KINDS = { DRIFT: 'Drift', REJECTS: 'More rejects', SILENT: 'Silent camera', WITHHELD: 'Good parts turned away', OTHER: 'Alert' };

const load = latest('trends', show, (error) => {
  for (const id of ['charts', 'open-alerts']) fill(id, error.message, (text) => [empty(text)]);
});

export const showTrends = () => load(JSON.parse(byId('series').value || '{}'));

function show({ series, charts, alerts }) {
  const chosen = byId('series').value;
  byId('series').hidden = series.length === 0;
  fill('series', series, () => [{ title: 'Whole line' }, ...series].map(({ label, camera, title }) => {
    const value = JSON.stringify({ label, camera });
    return new Option(title, value, false, value === chosen);
  }));
  fill('charts', charts, () => (charts.length ? charts.map(chart) : [empty('Charts begin when the first window of parts has closed.')]));
  const [open, over] = [alerts.filter(({ cleared }) => !cleared), alerts.filter(({ cleared }) => cleared)];
  fill('open-alerts', open, () => (open.length ? open.map(alert) : [empty('None is open.')]));
  fill('cleared-alerts', over, () => over.map(alert));
  byId('over').hidden = over.length === 0;
  write('over-title', over.length > 1 ? `The latest ${over.length} that are over` : 'One that is over');
}

const alert = ({ kind, message, raised, cleared }) =>
  make('div', `item ${cleared ? 'INVALID' : 'open OUT_OF_TOLERANCE'}`,
    make('div', 'about alert',
      make('b', '', KINDS[kind] + (cleared ? ', over' : '')),
      make('span', '', message),
      make('small', '', cleared ? `${moment(raised)} to ${moment(cleared)}` : `since ${moment(raised)}`)));

byId('series').addEventListener('change', showTrends);
