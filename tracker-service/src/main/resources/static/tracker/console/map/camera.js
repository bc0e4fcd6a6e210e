const MARGIN_PIXELS = 64;
/** Pixels to a unit. Radii go from 0.001 to 10⁹, and coordinates to ±10¹². */
const SCALES = { least: 1e-10, most: 1e6 };

/** Maps two of the world's axes to the canvas, the second upwards. It keeps everybody in view until it is moved. */
export class Camera {
  width = 1;
  height = 1;
  scale = 1;
  centre = [0, 0];
  #axes = 'xy';
  #following = true;
  #placed = false;

  toScreen(position) {
    const [across, up] = this.#axes;
    return [
      this.width / 2 + (position[across] - this.centre[0]) * this.scale,
      this.height / 2 - (position[up] - this.centre[1]) * this.scale,
    ];
  }

  pan(right, down) {
    this.#following = false;
    this.centre = [this.centre[0] - right / this.scale, this.centre[1] + down / this.scale];
  }

  /** What is under the pixel (x, y) stays under it. */
  zoom(factor, x = this.width / 2, y = this.height / 2) {
    this.pan(this.width / 2 - x, this.height / 2 - y);
    this.scale = bounded(this.scale * factor);
    this.pan(x - this.width / 2, y - this.height / 2);
  }

  fit(axes = this.#axes) {
    this.#axes = axes;
    this.#following = true;
    this.#placed = false;
  }

  /** Eases towards a view of all of `positions`. */
  follow(positions, elapsedMs) {
    if (!this.#following || positions.length === 0) return;
    const ranges = [...this.#axes].map((axis) => {
      const values = positions.map((position) => position[axis]);
      const [least, most] = [Math.min(...values), Math.max(...values)];
      return { middle: (least + most) / 2, span: most - least };
    });
    const room = (pixels, { span }) => Math.max(pixels - 2 * MARGIN_PIXELS, 1) / span;
    const fitting = Math.min(room(this.width, ranges[0]), room(this.height, ranges[1]));
    const scale = Number.isFinite(fitting) ? bounded(fitting) : this.scale;
    const part = this.#placed ? 1 - Math.exp(-elapsedMs / 700) : 1;
    this.#placed = true;
    this.scale *= (scale / this.scale) ** part;
    this.centre = this.centre.map((value, axis) => value + (ranges[axis].middle - value) * part);
  }
}

const bounded = (scale) => Math.min(SCALES.most, Math.max(SCALES.least, scale));
