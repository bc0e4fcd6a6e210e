// The three ways for an update to travel. Each is also the name of a CSS class and of a colour.
import { el, svg } from './dom.js';

export const PATHS = ['direct', 'relayed', 'gateway'];

const NAMES = { direct: 'Direct', relayed: 'Relayed', gateway: 'Gateway', unknown: 'Not reported yet' };

/** Shape tells them apart as well as colour: straight, bent at a relay, and dashed. */
const SHAPES = { direct: 'M1 6h22', relayed: 'M1 9l11-6l11 6', gateway: 'M1 9q11-11 22 0', unknown: 'M1 6h22' };

export const pathLabel = (path) =>
  el('span', { class: 'path' },
    svg('svg', { class: path, viewBox: '0 0 24 12', 'aria-hidden': 'true' }, svg('path', { d: SHAPES[path] })),
    NAMES[path]);

export const total = (byPath) => PATHS.reduce((sum, path) => sum + byPath[path], 0);

/** The share of these bytes that players carried, or null if there are none. */
export const saving = (byPath) => (total(byPath) ? 1 - byPath.gateway / total(byPath) : null);

export const shares = (byPath) => PATHS.map((path) => [path, byPath[path] / (total(byPath) || 1)]);
