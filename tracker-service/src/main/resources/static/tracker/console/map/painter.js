import { number } from '../format.js';

/** Of each path. More would be a solid blot, and slow. A selected player's hops are all drawn. */
const MOST_HOPS = 3000;
/** From the bottom up. Relays are often far from their receivers, so those long hops are the faintest. */
const STROKES = {
  unknown: { width: 1, alpha: 0.3, dash: [1, 4], bend: 0 },
  relayed: { width: 1, alpha: 0.42, dash: [], bend: -0.07 },
  direct: { width: 1.1, alpha: 0.7, dash: [], bend: 0 },
  gateway: { width: 1.2, alpha: 0.75, dash: [4, 4], bend: 0.22 },
};
const stillness = matchMedia('(prefers-reduced-motion: reduce)');

/** Draws one frame of a scene whose dots have their `pixel`. Colours come from the style sheet. */
export class Painter {
  #pen;
  #style = getComputedStyle(document.documentElement);

  constructor(canvas) {
    this.#pen = canvas.getContext('2d');
  }

  paint({ camera, scene, hidden, selected, hovered, now }) {
    this.#pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.#pen.clearRect(0, 0, camera.width, camera.height);
    this.#grid(camera);
    const visible = scene.hops.filter(({ path }) => !hidden.has(path));
    const own = visible.filter(({ source }) => source === selected);
    this.#hops(visible, selected ? 0.7 : 1, 1, MOST_HOPS);
    this.#hops(own, 4, 1.8, Infinity);
    if (!stillness.matches) this.#pulses(own, now);
    const radius = scene.dots.size > 400 ? 2 : 3.5;
    for (const dot of scene.dots.values()) this.#dot(dot, radius, camera.scale);
    if (selected) this.#circle(selected.pixel, radius + 8, { stroke: 'text' });
    // The label goes on the side that hides fewer of the player's hops.
    const upwards = own.filter(({ from, to }) => from === selected && to.pixel[1] < from.pixel[1]).length;
    const downwards = own.filter(({ from }) => from === selected).length - upwards;
    if (selected) this.#label(selected, upwards > downwards ? 28 : -28);
    if (hovered && hovered !== selected) this.#label(hovered, -24);
  }

  #colour(name) {
    return this.#style.getPropertyValue(`--${name}`);
  }

  /** Lines at a round number of units, and a ruler that says how many. */
  #grid({ width, height, scale, centre }) {
    const pen = this.#pen;
    const power = 10 ** Math.floor(Math.log10(60 / scale));
    const units = power * [1, 2, 5, 10].find((times) => power * times * scale >= 59);
    const step = units * scale;
    pen.beginPath();
    for (let x = (width / 2 - centre[0] * scale) % step; x < width; x += step) pen.rect(Math.round(x), 0, 1, height);
    for (let y = (height / 2 + centre[1] * scale) % step; y < height; y += step) pen.rect(0, Math.round(y), width, 1);
    pen.fillStyle = this.#colour('grid');
    pen.fill();
    pen.fillStyle = this.#colour('quiet');
    pen.fillRect(width - 20 - step, height - 20, step, 1.5);
    pen.font = `12px ${this.#style.fontFamily}`;
    pen.textAlign = 'right';
    pen.fillText(`${units < 0.001 ? units.toExponential(0) : number(units)} units`, width - 20, height - 28);
  }

  #hops(hops, strength, thickness, most) {
    const pen = this.#pen;
    pen.save();
    for (const [path, { width, alpha, dash }] of Object.entries(STROKES)) {
      const all = hops.filter((hop) => hop.path === path);
      pen.strokeStyle = this.#colour(path);
      pen.lineWidth = width * thickness;
      pen.globalAlpha = Math.min(1, alpha * strength * Math.min(1, Math.max(0.35, Math.sqrt(150 / all.length))));
      pen.setLineDash(dash);
      for (let index = 0; index < all.length; index += Math.max(1, Math.ceil(all.length / most))) {
        const [from, control, to] = curve(all[index]);
        pen.beginPath();
        pen.moveTo(...from);
        pen.quadraticCurveTo(...control, ...to);
        pen.stroke();
      }
    }
    pen.restore();
  }

  /** A bead runs along each hop, to show its direction. */
  #pulses(hops, now) {
    const t = (now / 1400) % 1;
    for (const hop of hops) {
      const [from, control, to] = curve(hop);
      const along = (axis) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * control[axis] + t ** 2 * to[axis];
      this.#circle([along(0), along(1)], 2.5, { fill: hop.path });
    }
  }

  /** An observer is a hollow dot, in the circle that it observes. */
  #dot({ pixel, relaying, connected, area }, radius, scale) {
    if (area) {
      this.#circle(pixel, area * scale, { stroke: 'quiet' });
      this.#circle(pixel, radius + 1, { fill: 'ground', stroke: 'text' });
      return;
    }
    if (relaying) this.#circle(pixel, radius + 3, { fill: 'ground', stroke: 'relayed' });
    else this.#circle(pixel, radius + 1.5, { fill: 'ground' });
    this.#circle(pixel, radius, { fill: connected ? 'text' : 'unknown' });
  }

  #circle([x, y], radius, { fill, stroke }) {
    const pen = this.#pen;
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (fill) {
      pen.fillStyle = this.#colour(fill);
      pen.fill();
    }
    if (stroke) {
      pen.strokeStyle = this.#colour(stroke);
      pen.lineWidth = 1.3;
      pen.stroke();
    }
  }

  #label({ player, pixel: [x, y] }, drop) {
    const pen = this.#pen;
    const letters = [...player];
    const text = letters.length > 32 ? `${letters.slice(0, 31).join('')}…` : player;
    pen.font = `600 12px ${this.#style.fontFamily}`;
    pen.textAlign = 'center';
    const width = pen.measureText(text).width + 16;
    pen.beginPath();
    pen.roundRect(x - width / 2, y + drop - 11, width, 22, 6);
    pen.fillStyle = this.#colour('text');
    pen.fill();
    pen.fillStyle = this.#colour('ground');
    pen.fillText(text, x, y + drop + 4);
  }
}

/** Each path bends by its own amount, so that one does not hide another between the same two players. */
function curve({ path, from: { pixel: from }, to: { pixel: to } }) {
  const { bend } = STROKES[path];
  const control = [(from[0] + to[0]) / 2 + (to[1] - from[1]) * bend, (from[1] + to[1]) / 2 - (to[0] - from[0]) * bend];
  return [from, control, to];
}
