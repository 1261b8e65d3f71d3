import { h } from './dom.js';

export const STATUSES = ['runnable', 'running', 'waiting', 'suspended', 'completed', 'failed', 'canceled', 'terminated'];
export const isFinished = status => STATUSES.indexOf(status) >= STATUSES.indexOf('completed');
export const number = value => value.toLocaleString('en', { maximumFractionDigits: 1 });
export const capital = word => word[0].toUpperCase() + word.slice(1);

export function span(millis) {
  const [size, unit] = [[864e5, 'd'], [36e5, 'h'], [6e4, 'min'], [1e3, 's']].find(([least]) => millis >= least) ?? [1, 'ms'];
  return `${number(millis / size < 10 ? millis / size : Math.round(millis / size))} ${unit}`;
}

export function time(iso) {
  if (!iso) return null;
  const past = Date.now() - Date.parse(iso);
  const words = past < -1000 ? `in ${span(-past)}` : past < 10000 ? 'just now' : `${span(past)} ago`;
  return h('time', { datetime: iso, title: new Date(iso).toLocaleString() }, words);
}
