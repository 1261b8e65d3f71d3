import { h, svg } from './dom.js';
import { isFinished, span } from './format.js';
import { instanceLink, json, warnings } from './widgets.js';

const MOST_ROWS = 500;
const WAITS = ['timer', 'waiting', 'delayed', 'child'];
const WORDS = { timer: 'waited for', waiting: 'waited for', received: 'received signal', signal: 'took signal' };
const STATES = {
  step: 'completed', 'attempt-failed': 'failed', 'step-failed': 'failed', error: 'failed',
  received: 'running', signal: 'running', command: 'suspended', canceled: 'suspended', compensating: 'suspended',
};

/** A wait lasts until the journal goes on, but no longer than its timer. */
function extent(event, later, end) {
  const at = Date.parse(event.at);
  if (!WAITS.includes(event.event)) return [event.event === 'ended' ? at : at - event.millis, at];
  const next = later.find(other => other.position > 0 && !WAITS.includes(other.event));
  const due = typeof event.data === 'number' ? event.data : Infinity;
  return [at, Math.max(at, Math.min(due, next ? Date.parse(next.at) - next.millis : end))];
}

const words = ({ event }, lasting) => (WORDS[event] ?? event.replace('-', ' ')).replace('waited', lasting ? 'waits' : 'waited');

export function timeline(instance, history) {
  // Which of several waits came first shows in what follows it.
  const events = history.slice(-MOST_ROWS).filter(event => event.event !== 'first');
  const start = Date.parse(events[0].at) - events[0].millis;
  const end = Math.max(start + 1, Date.parse(events.at(-1).at), isFinished(instance.status) ? 0 : Date.now());
  const percent = millis => Math.max(0, millis) / (end - start) * 99;
  const row = (event, i) => {
    const [from, to] = extent(event, events.slice(i + 1), end);
    const state = event.event === 'ended' ? event.name : WAITS.includes(event.event) ? 'waiting' : STATES[event.event];
    return h('details', { 'data-state': state },
      h('summary', {},
        h('span', { class: 'name' }, h('span', { class: 'muted' }, words(event, to === end && !isFinished(instance.status))), ' ', event.name || (WAITS.includes(event.event) && 'its time')),
        svg('svg', { 'aria-hidden': 'true' },
          svg('rect', { x: `${percent(from - start)}%`, width: `${Math.max(0.8, percent(to - from))}%`, height: '100%', rx: 3 })),
        h('span', { class: 'muted length' }, to > from && span(to - from)),
        STATES[event.event] === 'failed' && h('span', { class: 'why' }, event.detail)),
      h('p', { class: 'muted' }, [event.at, event.position > 0 && `position ${event.position}`, event.by && `by ${event.by}`].filter(Boolean).join(' · ')),
      event.detail && h('p', {}, event.detail),
      event.event === 'child' ? instanceLink(event.data, instance.store) : event.data != null && json(event.data));
  };
  return [
    warnings(history.length > MOST_ROWS ? [`These are the last ${MOST_ROWS} of ${history.length} events.`] : []),
    h('div', { class: 'timeline' }, events.map(row)),
    h('p', { class: 'axis' }, h('span', {}, new Date(start).toLocaleString()), h('span', {}, `${span(end - start)} in all`)),
  ];
}
