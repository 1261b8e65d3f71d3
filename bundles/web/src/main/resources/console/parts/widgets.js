import { queryOf } from './api.js';
import { h, put } from './dom.js';
import { changed } from './screen.js';

const MOST_SHOWN = 100000;

export const href = (page, query = {}) => `#/${page}?${queryOf(query)}`;
export const instanceLink = (id, store) => id && h('a', { class: 'id', href: href('instance', { id, store }) }, id);
export const badge = state => h('span', { class: 'badge', 'data-state': state }, state);
export const empty = text => h('p', { class: 'empty' }, text);
export const warnings = lines => lines.map(line => h('p', { class: 'notice' }, line));
export const heading = (title, ...tools) => h('header', {}, h('h1', {}, title), h('div', { class: 'tools' }, tools));
export const card = (title, ...children) => h('section', { class: 'card' }, title && h('h2', {}, title), children);
export const button = (label, onclick, kind) => h('button', { type: 'button', class: kind, onclick }, label);

export function json(value) {
  const text = JSON.stringify(value, null, 2);
  return h('pre', {}, text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}\n… The API gives the rest.` : text);
}

/** Each column is a title and a function of the row. */
export function table(rows, columns, ifEmpty) {
  return rows.length === 0 ? empty(ifEmpty) : h('div', { class: 'scroll' }, h('table', {},
    h('thead', {}, h('tr', {}, columns.map(([title]) => h('th', { scope: 'col' }, title)))),
    h('tbody', {}, rows.map(row => h('tr', { 'data-key': row.key ?? row.id ?? row.name },
      columns.map(([, cell]) => h('td', {}, cell(row))))))));
}

export function toast(text, kind = 'good') {
  const note = h('p', { class: `toast notice ${kind}`, role: 'status' }, text);
  document.querySelector('.toast')?.remove();
  document.body.append(note);
  setTimeout(() => note.remove(), 7000);
}

/** A button that does its work at once, and says if that fails. */
export const action = (label, work) => button(label, () => work().then(changed, error => toast(error.message, 'bad')));

export const field = (label, name, { tag = 'input', ...attributes } = {}, ...children) =>
  h('label', {}, label, h(tag, { name, spellcheck: 'false', ...attributes }, children));

/** Filters that go into the page's URL. */
export function search(page, ...fields) {
  const onsubmit = event => {
    event.preventDefault();
    location.hash = href(page, new URLSearchParams([...new FormData(event.target)]));
  };
  return h('form', { class: 'filters', role: 'search', onsubmit }, fields, h('button', {}, 'Search'));
}

/** A form that keeps what was typed, and shows the error, if `submit` throws. */
export function form(children, buttons, submit) {
  const trouble = h('p', { class: 'notice bad', role: 'alert', hidden: true });
  let busy = false;
  const onsubmit = async event => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    await submit(Object.fromEntries(new FormData(event.target))).catch(error => (put(trouble, error.message).hidden = false));
    busy = false;
  };
  return h('form', { class: 'stack', onsubmit }, children, trouble, h('div', { class: 'tools end' }, buttons));
}

export function dialog(title, children, label, submit, kind = 'primary') {
  const box = h('dialog', { 'aria-label': title, onclose: () => box.remove() }, h('h2', {}, title), form(
    children,
    [button('Close', () => box.close()), h('button', { class: kind }, label)],
    async values => {
      await submit(values);
      box.close();
      changed();
    }));
  document.body.append(box);
  box.showModal();
}
