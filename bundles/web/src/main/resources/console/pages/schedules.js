import { Typed, api, get, may } from '../parts/api.js';
import { h } from '../parts/dom.js';
import { time } from '../parts/format.js';
import { jsonField, workflowField } from '../parts/messages.js';
import { action, badge, button, card, dialog, field, heading, instanceLink, table, warnings } from '../parts/widgets.js';

const add = () => dialog('Add a schedule', [
  field('Name', 'name', { required: true }),
  workflowField(),
  field('Cron expression', 'cron', { required: true, placeholder: '0 3 * * *' }),
  field('Time zone', 'zone', { value: Intl.DateTimeFormat().resolvedOptions().timeZone }),
  jsonField('Input', 'input'),
], 'Add', values => api('POST', 'schedules', {}, { ...values, input: new Typed('input', values.input) }));

const tools = ({ name: id, paused }) => may('operator') && h('div', { class: 'tools end' },
  action('Run now', () => api('POST', 'schedules/-/trigger', { id })),
  action(paused ? 'Resume' : 'Pause', () => api('POST', `schedules/-/${paused ? 'resume' : 'pause'}`, { id })),
  may('administrator') &&
    button('Delete', () => dialog(`Delete ${id}`, h('p', {}, 'Its instances stay.'), 'Delete', () => api('DELETE', 'schedules/-', { id }), 'danger')));

export const schedules = screen => [
  heading('Schedules', may('administrator') && button('Add a schedule', add, 'primary')),
  card(null, screen.live(() => get('schedules'), page => [warnings(page.warnings), table(page.items, [
    ['Name', row => row.name],
    ['Workflow', row => row.workflow],
    ['When', row => [h('code', {}, row.cron), ` ${row.zone}`]],
    ['Next', row => row.paused ? badge('paused') : time(row.next)],
    ['Last', row => row.problem ?? instanceLink(row.last, row.store)],
    ['', tools],
  ], 'There is no schedule. Add one to start a workflow at set times.')])),
];
