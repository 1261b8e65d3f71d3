import { h, svg } from './dom.js';
import { span } from './format.js';

const WIDTH = 300;
const HEIGHT = 100;

/** Draws samples over time. Each series is a key of the samples, which is also its label and its colour. */
export function chart(title, samples, keys, format) {
  const times = samples.map(sample => Date.parse(sample.at));
  const period = times.at(-1) - times[0];
  const peak = Math.max(0, ...samples.flatMap(sample => keys.map(key => sample[key] ?? 0)));
  const series = key => {
    const points = samples.flatMap((sample, i) => sample[key] == null ? [] :
      [[(times[i] - times[0]) / period * WIDTH, HEIGHT - 2 - sample[key] / (peak || 1) * (HEIGHT - 8)]]);
    return points.length > 0 && svg('g', { 'data-series': key },
      svg('polygon', { points: [[points[0][0], HEIGHT], ...points, [points.at(-1)[0], HEIGHT]].join(' ') }),
      svg('polyline', { points: [points[0], ...points].join(' ') }));
  };
  const latest = key => samples.findLast(sample => sample[key] != null)?.[key];
  return h('section', { class: 'card chart' },
    h('h2', {}, title),
    h('p', { class: 'legend' }, keys.map(key => h('span', { 'data-series': key },
      h('strong', {}, latest(key) == null ? '–' : format(latest(key))), keys.length > 1 && ` ${key}`))),
    svg('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: 'none', role: 'img', 'aria-label': `${title}, at most ${format(peak)}` },
      [6, 52, 98].map(y => svg('line', { x2: WIDTH, y1: y, y2: y })),
      period > 0 && keys.map(series)),
    h('p', { class: 'axis' }, h('span', {}, period > 0 ? `Last ${span(period)}` : 'Collecting…'), h('span', {}, `Peak ${format(peak)}`)));
}
