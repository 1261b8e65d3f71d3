import { api, get, may } from '../parts/api.js';
import { h } from '../parts/dom.js';
import { number, time } from '../parts/format.js';
import { action, badge, card, heading, instanceLink, table, warnings } from '../parts/widgets.js';

const queue = page => [warnings(page.warnings), table(page.items, [
  ['Command', row => row.command],
  ['Instance', row => instanceLink(row.id, row.store)],
  ['State', row => badge(row.state)],
  ['By', row => row.caller],
  ['Sent', row => time(row.enqueued)],
  ['Attempts', row => row.attempts],
  ['Last error', row => row.errors.at(-1)],
  ['', ({ key: id, store, state }) => may('operator') && h('div', { class: 'tools end' },
    state === 'failed' && action('Retry', () => api('POST', 'commands/-/retry', { id, store })),
    action('Drop', () => api('DELETE', 'commands/-', { id, store })))],
], 'Every command has been carried out.')];

const jobs = page => [warnings(page.warnings), table(page.items, [
  ['Action', row => row.action],
  ['Filter', row => row.filter],
  ['State', row => badge(row.state)],
  ['Progress', row => h('progress', { max: row.total || 1, value: row.done + row.unchanged + row.refused + row.pending })],
  ['Done', row => `${number(row.done)} of ${number(row.total)}`],
  ['Refused', row => h('span', { title: row.refusals[0]?.detail }, number(row.refused))],
  ['By', row => row.caller],
  ['Began', row => time(row.began)],
  ['', ({ id, state }) => may('operator') && state === 'running' && action('Stop', () => api('POST', 'jobs/-/stop', { id }))],
], 'A command to all instances that match a filter shows its progress here.')];

export const commands = screen => [
  heading('Commands'),
  card('Queue', screen.live(() => get('commands', { limit: 200 }), queue)),
  card('Bulk jobs', screen.live(() => get('jobs'), jobs)),
];
