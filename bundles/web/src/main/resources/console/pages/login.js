import { api, session } from '../parts/api.js';
import { h } from '../parts/dom.js';
import { card, field, form } from '../parts/widgets.js';

export const login = afterwards => h('main', { class: 'login' }, card(null,
  h('h1', { class: 'brand' }, h('img', { src: 'icon.svg', alt: '' }), 'Rouse'),
  form([
    field('User', 'user', { autocomplete: 'username' }),
    field('Password', 'password', { type: 'password', required: true, autocomplete: 'current-password' }),
    h('p', { class: 'muted' }, 'workflow:user-create makes a user. To use a token, leave the user empty.'),
  ], h('button', { class: 'primary' }, 'Log in'), async values => {
    Object.assign(session, await api('POST', 'session', {}, values));
    afterwards();
  })));
