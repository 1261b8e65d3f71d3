import { get, may, queryOf } from '../parts/api.js';
import { COMMANDS, commandInstances, commandMatches } from '../parts/control.js';
import { h, put } from '../parts/dom.js';
import { STATUSES, capital, number, time } from '../parts/format.js';
import { workflowField } from '../parts/messages.js';
import { action, badge, card, field, heading, href, instanceLink, search, table, warnings } from '../parts/widgets.js';

const IN_FORM = ['prefix', 'workflow', 'status', 'attribute', 'created-after'];

export const instanceTable = (rows, ifEmpty, ...first) => table(rows, [
  ...first,
  ['Id', row => instanceLink(row.id, row.store)],
  ['Status', row => badge(row.status)],
  ['Workflow', row => [row.workflow, h('span', { class: 'muted' }, `\u00a0v${row.version}`)]],
  ['Detail', row => h('span', { class: 'clip muted' }, row.reason ?? row.waitsFor)],
  ['Created', row => time(row.created)],
  ['Due', row => time(row.due)],
], ifEmpty);

function filters(filter) {
  const value = term => filter.get(term);
  const statuses = new Set(['', 'unfinished', 'finished', ...STATUSES, value('status') ?? '']);
  const others = [...filter].filter(([term, text]) => !IN_FORM.includes(term) || text !== value(term));
  return search('instances',
    field('Id begins with', 'prefix', { type: 'search', value: value('prefix'), placeholder: 'Press /' }),
    workflowField({ value: value('workflow') }),
    field('Status', 'status', { tag: 'select' }, [...statuses].map(status =>
      h('option', { value: status, selected: status === value('status') }, status || 'any'))),
    field('Attribute', 'attribute', { value: value('attribute'), placeholder: 'name=value' }),
    field('Created after', 'created-after', { value: value('created-after'), placeholder: '2h' }),
    others.map(([term, text]) => field(term, term, { value: text })));
}

export function instances(screen, query) {
  const filter = queryOf(query);
  filter.delete('cursor');
  const chosen = new Map();
  const scope = h('span', { class: 'muted' });
  const tell = () => put(scope, chosen.size ? `${chosen.size} selected:` : 'All that match:');
  const choose = row => {
    const onchange = event => {
      if (event.target.checked) chosen.set(row.run, row);
      else chosen.delete(row.run);
      tell();
    };
    return h('input', { type: 'checkbox', 'aria-label': `Select ${row.id}`, checked: chosen.has(row.run), onchange });
  };
  const forget = () => {
    chosen.clear();
    document.querySelectorAll('td input').forEach(box => (box.checked = false));
    tell();
  };
  const send = async command => chosen.size ? commandInstances(command, [...chosen.values()], forget) : commandMatches(command, filter);
  const draw = page => [
    warnings(page.warnings),
    instanceTable(page.items, filter.size ? 'No instance matches. Try fewer filters.' : 'There is no instance yet.',
      ...may('operator') ? [['', choose]] : []),
    h('div', { class: 'tools end' },
      query.has('cursor') && h('a', { href: href('instances', filter) }, '← Newest'),
      page.next && h('a', { href: href('instances', new URLSearchParams([...filter, ['cursor', page.next]])) }, 'Older →')),
  ];
  return [
    heading('Instances', may('operator') && [tell(), COMMANDS.map(command => action(capital(command), () => send(command)))]),
    card(null, filters(filter)),
    card(null,
      screen.live(() => get('counts', filter), ({ total }) => h('h2', {}, `${number(total)} matching`)),
      screen.live(() => get('instances', query), draw)),
  ];
}
