import { api, may, mayEverywhere, session } from './parts/api.js';
import { h } from './parts/dom.js';
import { Screen } from './parts/screen.js';
import { startDialog } from './parts/messages.js';
import { action, button } from './parts/widgets.js';
import { audit } from './pages/audit.js';
import { commands } from './pages/commands.js';
import { nodes, plugins, stores } from './pages/farm.js';
import { instance } from './pages/instance.js';
import { instances } from './pages/instances.js';
import { login } from './pages/login.js';
import { overview } from './pages/overview.js';
import { schedules } from './pages/schedules.js';

const MENU = [
  ['', 'Overview', overview],
  ['instances', 'Instances', instances],
  ['commands', 'Commands', commands],
  ['schedules', 'Schedules', schedules],
  ['stores', 'Stores', stores],
  ['nodes', 'Nodes', nodes],
  ['plugins', 'Plug-ins', plugins],
  ['audit', 'Audit', audit],
];
const OF_THE_FARM = [nodes, plugins];
let screen;

function show() {
  screen?.close();
  if (!session.user) {
    document.body.replaceChildren(login(show));
    document.querySelector('input').focus();
    return;
  }
  const [, path, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  const [, title, page] = path === 'instance' ? [path, 'Instance', instance] : MENU.find(([name]) => name === path) ?? MENU[0];
  screen = new Screen();
  const main = h('main', { tabindex: -1 }, page(screen, new URLSearchParams(query)));
  document.title = `${title} · Rouse`;
  document.body.replaceChildren(sidebar(page === instance ? instances : page), main);
  main.focus({ preventScroll: true });
}

function sidebar(current) {
  const logOut = async () => {
    await api('DELETE', 'session');
    session.user = null;
    show();
  };
  const offered = MENU.filter(([, , page]) => !OF_THE_FARM.includes(page) || mayEverywhere('observer'));
  return h('aside', {},
    h('a', { class: 'brand', href: '#/' }, h('img', { src: 'icon.svg', alt: '' }), 'Rouse'),
    may('user') && button('Start a workflow', startDialog, 'primary'),
    h('nav', { 'aria-label': 'Pages' }, offered.map(([path, title, page]) =>
      h('a', { href: `#/${path}`, 'aria-current': page === current && 'page' }, title))),
    h('footer', {}, h('span', { class: 'muted' }, session.user), button('Theme', switchTheme), action('Log out', logOut)));
}

function switchTheme() {
  const dark = (localStorage.theme ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light')) === 'dark';
  document.documentElement.dataset.theme = localStorage.theme = dark ? 'light' : 'dark';
}

addEventListener('keydown', event => {
  const search = document.querySelector('input[type=search]');
  if (event.key === '/' && search && !event.target.closest('input, textarea, select, dialog')) {
    event.preventDefault();
    search.focus();
  }
});
document.documentElement.dataset.theme = localStorage.theme ?? '';
Object.assign(session, await api('GET', 'session').catch(() => ({})));
session.onEnd = show;
addEventListener('hashchange', show);
show();
