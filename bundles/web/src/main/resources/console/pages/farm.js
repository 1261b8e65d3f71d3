import { api, get, mayEverywhere } from '../parts/api.js';
import { h } from '../parts/dom.js';
import { capital, time } from '../parts/format.js';
import { action, badge, button, card, dialog, heading, table, warnings } from '../parts/widgets.js';

const plain = (...keys) => keys.map(key => [capital(key), row => row[key]]);
const STATE = ['State', row => badge(row.state)];

const listing = (screen, title, path, columns, ifEmpty) => card(title, screen.live(() => get(path),
  answer => [warnings(answer.warnings ?? []), table(answer.items ?? answer, columns, ifEmpty)]));

const STOPS_WORK = {
  disable: 'No node runs its instances until it is enabled again.',
  drain: 'It hands its work over, and takes no more until the drain is ended.',
};

function toggle(verb, path, query) {
  const label = capital(verb);
  const send = () => api('POST', `${path}/${verb}`, query);
  const confirm = () => dialog(`${label} ${query?.id ?? 'this node'}`, h('p', {}, STOPS_WORK[verb]), label, send, 'danger');
  return mayEverywhere('administrator') && (STOPS_WORK[verb] ? button(label, confirm) : action(label, send));
}

export const stores = screen => [
  heading('Stores'),
  listing(screen, null, 'stores', [...plain('name'), STATE, ...plain('database', 'source', 'reason')], 'No store has been found.'),
  mayEverywhere('observer') && listing(screen, 'Applications', 'applications', [...plain('name'), STATE, ...plain('store', 'source', 'reason'),
    ['', row => toggle(row.state === 'disabled' ? 'enable' : 'disable', 'applications/-', { id: row.name })],
  ], 'No application has been found, so every workflow uses the store default.'),
];

export const nodes = screen => [
  heading('Nodes'),
  listing(screen, null, 'nodes', [
    ['Name', row => row.self ? `${row.name} (this node)` : row.name], STATE, ...plain('store', 'held'),
    ['Joined', row => time(row.joined)],
    ['', row => row.self && toggle(row.state === 'draining' ? 'undrain' : 'drain', 'node')],
  ], 'No node has a lease.'),
  listing(screen, 'Hosts on this node', 'hosts', [...plain('workflow', 'version'), STATE, ...plain('application', 'loaded', 'reason')],
    'No workflow is deployed. Put a bundle in deploy/.'),
];

export const plugins = screen => [
  heading('Plug-ins'),
  listing(screen, null, 'plugins', [...plain('kind', 'name'), STATE, ...plain('reason')], 'No plug-in is installed.'),
];
