import { Typed, api, get } from './api.js';
import { h, put } from './dom.js';
import { dialog, field, href, toast } from './widgets.js';

export const jsonField = (label, name) => field(`${label} (JSON)`, name, { tag: 'textarea', rows: 5, placeholder: '{}' });

export function workflowField(attributes = { required: true }) {
  const names = h('datalist', { id: `workflows-${Math.random()}` });
  get('workflows').then(all => put(names, all.map(value => h('option', { value }))), () => {});
  return [field('Workflow', 'workflow', { list: names.id, autocomplete: 'off', ...attributes }), names];
}

export function startDialog() {
  dialog('Start a workflow', [
    workflowField(),
    field('Id', 'id', { placeholder: 'A random one' }),
    jsonField('Input', 'input'),
    field('Delay', 'after', { placeholder: 'None, or such as 10m' }),
  ], 'Start', async values => {
    const { id, created } = await api('POST', 'instances', {}, { ...values, input: new Typed('input', values.input) });
    if (!created) throw new Error(`The id ${id} is taken. Its instance is unchanged.`);
    location.hash = href('instance', { id });
  });
}

export function signalDialog({ id, store }) {
  // One key for the dialog, so that sending again after a lost answer signals once.
  const key = `console-${crypto.getRandomValues(new Uint32Array(3)).join('-')}`;
  dialog(`Signal ${id}`, [field('Signal', 'name', { required: true }), jsonField('Payload', 'payload')], 'Send', async values => {
    await api('POST', 'instances/-/signals', { id, store }, { key, name: values.name, payload: new Typed('payload', values.payload) });
    toast(`Sent ${values.name}.`);
  });
}
