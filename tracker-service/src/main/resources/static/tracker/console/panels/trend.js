import { el, facts, svg } from '../dom.js';
import { rate } from '../format.js';
import { PATHS, total } from '../paths.js';

const SPAN_MS = 60_000;
/** Agents report in batches, so a rate over one poll would be mostly noise. */
const SMOOTHING_POLLS = 5;
/** Agents that start to be watched first report all that they have held back, which is no rate at all. */
const SETTLING_MS = 2500;

/** Each path's rate over the last minute, worked out from the totals that this page has seen. */
export class Trend {
  #samples = [];
  #rates = [];
  #settledAt = performance.now() + SETTLING_MS;

  add({ epoch, bytes }, at) {
    if (at < this.#settledAt) return;
    const last = this.#samples.at(-1);
    if (last && (last.epoch !== epoch || PATHS.some((path) => bytes[path] < last.bytes[path]))) this.#samples = [];
    const [from] = this.#samples;
    this.#samples = [...this.#samples, { epoch, bytes, at }].slice(-SMOOTHING_POLLS);
    if (!from) return;
    const perSecond = (path) => [path, ((bytes[path] - from.bytes[path]) * 1000) / (at - from.at)];
    this.#rates.push({ at, ...Object.fromEntries(PATHS.map(perSecond)) });
    this.#rates = this.#rates.filter((point) => at - point.at <= SPAN_MS);
  }

  view() {
    const now = this.#rates.at(-1);
    if (!now) return el('p', { class: 'quiet' }, 'Measuring…');
    const peak = Math.max(1, ...this.#rates.map(total));
    const edge = (layers) => this.#rates.map((point) => {
      const height = layers.reduce((sum, path) => sum + point[path], 0) / peak;
      return `${1 - (now.at - point.at) / SPAN_MS},${1 - 0.92 * height}`;
    });
    const bands = PATHS.map((path, index) => {
      const top = edge(PATHS.slice(0, index + 1));
      return svg('g', { class: path },
        svg('polygon', { points: [...top, ...edge(PATHS.slice(0, index)).reverse()].join(' ') }),
        svg('polyline', { points: top.join(' ') }));
    });
    const frame = { viewBox: '0 0 1 1', preserveAspectRatio: 'none', role: 'img', 'aria-label': 'Traffic by path' };
    return [
      svg('svg', { class: 'trend', ...frame }, bands.reverse()),
      facts(['Players send', rate(now.direct + now.relayed)], ['Gateways send', rate(now.gateway)]),
    ];
  }
}
