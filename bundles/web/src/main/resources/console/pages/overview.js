import { get, may, mayEverywhere } from '../parts/api.js';
import { chart } from '../parts/chart.js';
import { h } from '../parts/dom.js';
import { STATUSES, number, span } from '../parts/format.js';
import { card, empty, heading, href, warnings } from '../parts/widgets.js';
import { instanceTable } from './instances.js';

const tiles = counts => [
  warnings(counts.warnings),
  h('div', { class: 'tiles' }, STATUSES.map(status =>
    h('a', { class: 'card tile', 'data-state': status, href: href('instances', { status }) },
      h('span', {}, status), h('strong', {}, number(counts.groups[status] ?? 0))))),
];

const charts = samples => h('div', { class: 'columns' },
  chart('Throughput a second, on this node', samples, ['started', 'finished'], number),
  chart('Backlog', samples, ['backlog'], number),
  chart('Timer lateness, on this node', samples, ['latenessMillis'], span));

const findings = found => found.length === 0 ? empty('All is well.') : found.map(({ problem, remedy }) =>
  h('p', { class: 'notice' }, h('strong', {}, problem), ' ', remedy));

export const overview = screen => [
  heading('Overview'),
  screen.live(() => get('counts', { 'group-by': 'status' }), tiles),
  mayEverywhere('observer') && [
    screen.live(() => get('trend'), charts),
    card('Needs attention', screen.live(() => get('doctor'), findings)),
  ],
  card('Newest instances', screen.live(() => get('instances', { limit: 6 }),
    page => instanceTable(page.items, `There is no instance yet.${may('user') ? ' Choose “Start a workflow”.' : ''}`))),
];
