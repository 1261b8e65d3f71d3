import { get } from '../parts/api.js';
import { h } from '../parts/dom.js';
import { time } from '../parts/format.js';
import { badge, card, field, heading, href, instanceLink, search, table, warnings } from '../parts/widgets.js';

export const audit = (screen, query) => [
  heading('Audit'),
  card(null, search('audit',
    field('Instance', 'id', { type: 'search', value: query.get('id'), placeholder: 'Press /' }),
    field('Who', 'caller', { value: query.get('caller'), placeholder: 'A user, or token:NAME' }),
    field('Since', 'since', { value: query.get('since'), placeholder: '2h' }),
    field('Store', 'store', { value: query.get('store') }))),
  card(null, screen.live(() => get('audit', query), page => [
    warnings(page.warnings),
    table(page.items, [
      ['When', row => time(row.at)],
      ['Who', row => [row.caller, h('span', { class: 'muted' }, ` via ${row.via}`)]],
      ['Action', row => row.action],
      ['Instance', row => instanceLink(row.id, row.store)],
      ['Outcome', row => badge(row.outcome)],
      ['Why', row => [row.reason, row.detail].filter(Boolean).join(' · ')],
    ], query.size ? 'No entry matches. Try fewer filters.' : 'Starts, signals, commands and refusals will be listed here.'),
    page.next && h('a', { href: href('audit', { ...Object.fromEntries(query), cursor: page.next }) }, 'Older →'),
  ])),
];
