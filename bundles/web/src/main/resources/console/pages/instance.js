import { api, get, may, session } from '../parts/api.js';
import { commandInstances } from '../parts/control.js';
import { h } from '../parts/dom.js';
import { capital, isFinished, time } from '../parts/format.js';
import { signalDialog } from '../parts/messages.js';
import { timeline } from '../parts/timeline.js';
import { badge, button, card, dialog, empty, field, heading, href, instanceLink, json, warnings } from '../parts/widgets.js';

function tools(view) {
  const { id, store, status } = view;
  const commands = isFinished(status) ? [] : [status === 'suspended' ? 'resume' : 'suspend', 'cancel', 'terminate'];
  const retry = () => dialog(`Retry ${id}`, [
    field('From the step', 'step', { placeholder: 'The one that failed' }),
    field('Reason, for the audit trail', 'reason'),
  ], 'Retry', values => api('POST', 'instances/-/retry', { id, store }, values));
  return [
    h('a', { class: 'aside', href: href('audit', { id, store }) }, 'Audit trail'),
    may('user') && !isFinished(status) && button('Signal', () => signalDialog(view), 'primary'),
    may('operator') && [
      ['failed', 'suspended'].includes(status) && button('Retry', retry),
      commands.map(command => button(capital(command), () => commandInstances(command, [view]))),
      button('Delete', () => commandInstances('delete', [view], () => (location.hash = '#/instances'))),
    ],
  ];
}

const showsPayloads = view =>
  session.grants.some(grant => grant.payloads && (grant.workflows.length === 0 || grant.workflows.includes(view.workflow)));

const payload = (view, value) => value != null || showsPayloads(view) ? json(value) : empty('Hidden.');

const facts = view => h('dl', {}, [
  ['Status', [badge(view.status), view.cancelRequested && !isFinished(view.status) && ' canceling']],
  ['Workflow', h('a', { href: href('instances', { workflow: view.workflow }) }, `${view.workflow} v${view.version}`)],
  ['Store', view.store],
  ['Created', time(view.created)],
  ['Waits for', view.waitsFor],
  [isFinished(view.status) ? 'Deleted' : 'Due', time(view.due)],
  ['Node', view.node],
  ['Parent', instanceLink(view.parent, view.store)],
  ...Object.entries(view.attributes).map(([name, value]) =>
    [name, h('a', { href: href('instances', { attribute: `${name}=${value}` }) }, value)]),
].filter(([, value]) => value).map(([name, value]) => h('div', {}, h('dt', {}, name), h('dd', {}, value))));

export function instance(screen, query) {
  return screen.live(() => Promise.all([get('instances/-', query), get('instances/-/history', query)]), ([view, history]) => [
    heading(view.id, tools(view)),
    view.reason && h('p', { class: view.status === 'failed' || view.suspendedBy === 'error' ? 'notice bad' : 'notice' }, view.reason),
    warnings(view.notes),
    card(null, facts(view)),
    card('Timeline', timeline(view, history)),
    h('div', { class: 'columns' },
      card('Input', payload(view, view.input)),
      card('Result', view.status === 'completed' ? payload(view, view.result) : empty('It has not completed.'))),
  ]);
}
