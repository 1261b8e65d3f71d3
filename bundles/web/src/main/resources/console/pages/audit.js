import { get } from '../parts/api.js';
import { h } from '../parts/dom.js';
import { time } from '../parts/format.js';
import { badge, card, heading, href, instanceLink, table, warnings } from '../parts/widgets.js';

export const audit = (screen, query) => [
  heading('Audit'),
  card(null, screen.live(() => get('audit', query), page => [
    warnings(page.warnings),
    table(page.items, [
      ['When', row => time(row.at)],
      ['Who', row => [row.caller, h('span', { class: 'muted' }, ` via ${row.via}`)]],
      ['Action', row => row.action],
      ['Instance', row => instanceLink(row.id, row.store)],
      ['Outcome', row => badge(row.outcome)],
      ['Why', row => [row.reason, row.detail].filter(Boolean).join(' · ')],
    ], 'Commands and repairs will be listed here.'),
    page.next && h('a', { href: href('audit', { ...Object.fromEntries(query), cursor: page.next }) }, 'Older →'),
  ])),
];
