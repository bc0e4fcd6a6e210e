// The live map: a canvas, its controls, and the loop that draws it.
import { el } from '../dom.js';
import { PATHS, pathLabel } from '../paths.js';
import { Camera } from './camera.js';
import { listen } from './gestures.js';
import { Painter } from './painter.js';
import { Scene } from './scene.js';

const REACH_PIXELS = 16;
const FRAME_MS = 30;

/** `onPick` gets the id of the player that was clicked, or undefined for a click on nobody. */
export function liveMap(onPick, signal) {
  const canvas = el('canvas', { tabindex: 0, role: 'img', 'aria-label': 'Map of players. Arrows pan; plus and minus zoom.' });
  const [camera, scene, painter] = [new Camera(), new Scene(), new Painter(canvas)];
  const hidden = new Set();
  let selected;
  let pointer = null;
  let drawnAt = 0;

  function dotAt(pixel) {
    if (!pixel) return undefined;
    const distance = (dot) => Math.hypot(...camera.toScreen(dot.at).map((value, axis) => value - pixel[axis]));
    return [...scene.dots.values()]
      .filter((dot) => distance(dot) <= REACH_PIXELS)
      .sort((one, other) => distance(one) - distance(other))[0];
  }

  function frame(now) {
    if (signal.aborted) return;
    requestAnimationFrame(frame);
    if (now - drawnAt < FRAME_MS) return;
    resize();
    scene.advance(now);
    const dots = [...scene.dots.values()];
    camera.follow(dots.map(({ at }) => at), now - drawnAt);
    drawnAt = now;
    for (const dot of dots) dot.pixel = camera.toScreen(dot.at);
    const hovered = dotAt(pointer);
    canvas.classList.toggle('pointing', hovered !== undefined);
    painter.paint({ camera, scene, hidden, selected: scene.dots.get(selected), hovered, now });
  }

  function resize() {
    for (const [side, length] of [['width', canvas.clientWidth], ['height', canvas.clientHeight]]) {
      camera[side] = length;
      const pixels = Math.round(length * devicePixelRatio);
      if (canvas[side] !== pixels) canvas[side] = pixels;
    }
  }

  listen(canvas, camera, { hover: (pixel) => { pointer = pixel; }, click: (pixel) => onPick(dotAt(pixel)?.player) });
  requestAnimationFrame(frame);
  return {
    node: el('div', { class: 'map' }, canvas, legend(hidden), controls(camera)),
    update: (players) => scene.update(players, performance.now()),
    select(player) { selected = player; },
  };
}

function legend(hidden) {
  const toggle = (path) => {
    const change = ({ target }) => (target.checked ? hidden.delete(path) : hidden.add(path));
    return el('label', {}, el('input', { type: 'checkbox', checked: '', change }), pathLabel(path));
  };
  return el('div', { class: 'tools legend' }, PATHS.map(toggle), el('span', { class: 'lender' }, 'Lending'));
}

function controls(camera) {
  const plane = (axes) => el('option', { value: axes }, [...axes].join('–'));
  return el('div', { class: 'tools controls' },
    el('select', { 'aria-label': 'Axes', change: ({ target }) => camera.fit(target.value) }, ['xy', 'xz', 'yz'].map(plane)),
    el('button', { 'aria-label': 'Zoom out', click: () => camera.zoom(1 / 1.5) }, '−'),
    el('button', { 'aria-label': 'Zoom in', click: () => camera.zoom(1.5) }, '+'),
    el('button', { click: () => camera.fit() }, 'Fit'));
}
