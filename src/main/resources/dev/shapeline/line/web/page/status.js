// The header: the worst thing that is true of the line, and a sentence for everything that is wrong.
import { byId, fill, make, write } from './dom.js';
import { clock, duration, moment, plural, sum } from './words.js';

/** What happened within this time is the present. */
const RECENT_SECONDS = 30;
/** So many parts in a row, none of them matched, are no bad luck. */
const ALL_REJECTED = 20;
/** The oldest open alerts are spelled out, so that a new one hides none. */
const MOST_ALERTS = 3;

const LINKS = { gate: 'Gate', mqtt: 'MQTT', modbus: 'Modbus', opcua: 'OPC UA', watch: 'Watch', size: 'Size' };

/** Each is a tone, a name and a sentence. The worst comes first. */
function faults(state) {
  const { gallery, unanswered, troubles, alerts } = state;
  const seconds = state.seconds.slice(-RECENT_SECONDS).filter((second) => second.parts);
  const latency = seconds.at(-1)?.p50;
  const parts = sum(seconds.map((second) => second.parts));
  const allRejected = parts >= ALL_REJECTED && parts === sum(seconds.map((second) => second.rejects));
  return [
    state.notReady && ['halted', 'Not sorting', state.notReady],
    gallery?.entries === 0 && ['bad', 'Nothing taught', 'The gallery is empty, so every part is turned away.'],
    isRecent(state, unanswered?.time) &&
      ['bad', 'Unanswered', `${plural(unanswered.count, 'record')} got no answer. The last: ${unanswered.reason}`],
    latency > state.lateMs && ['bad', 'Late', `Answers come ${duration(latency).join(' ')} after their parts.`],
    ...Object.entries(troubles).map(([link, what]) => ['bad', 'Trouble', `${LINKS[link] ?? link}: ${what}`]),
    allRejected && gallery?.entries > 0 && ['bad', 'All rejected', `None of the last ${parts} parts was matched.`],
    ...alerts.slice(0, MOST_ALERTS).map((alert) => ['warned', alerts.length > 1 ? plural(alerts.length, 'alert') : 'Alert', alert]),
    alerts.length > MOST_ALERTS && ['warned', '', `${alerts.length - MOST_ALERTS} more under Trends`],
  ].filter(Boolean);
}

const isRecent = (state, time) => state.now - time <= 1000 * RECENT_SECONDS;

function calm(state) {
  if (isRecent(state, state.lastPart)) return ['live', 'Live', ''];
  const last = Math.max(state.lastPart ?? 0, state.unanswered?.time ?? 0);
  return ['idle', 'Idle', last ? `No part since ${moment(last)}.` : 'No part has arrived yet.'];
}

function show(found) {
  const [tone, name] = found[0];
  document.body.dataset.status = tone;
  document.title = tone === 'live' ? 'Shapeline' : `${name} · Shapeline`;
  write('status', name);
  const notes = found.map(([, , note]) => note).filter(Boolean);
  fill('note', notes, () => notes.map((note) => make('span', '', note)));
}

export function showStatus(state) {
  const found = faults(state);
  show(found.length ? found : [calm(state)]);
  write('version', state.version);
  const inUse = Object.entries(state.gallery?.inUse ?? {});
  byId('in-use').hidden = inUse.length === 0;
  write('in-use', `Recipe ${inUse.map(([camera, name]) => (camera ? `${name} (${camera})` : name)).join(', ')}`);
  write('alert-count', state.alerts.length ? String(state.alerts.length) : '');
}

export const showStale = (since) => show([['stale', 'No connection', `Nothing here is newer than ${clock(since)}. Trying again.`]]);
