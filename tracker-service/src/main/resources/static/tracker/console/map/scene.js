const LONGEST_GLIDE_MS = 2000;

/** Players as dots that glide from one snapshot to the next, and the hops between them. */
export class Scene {
  /** By id. A dot's `at` is where it is drawn, in the world's units. Only an observer has an `area`. */
  dots = new Map();
  /** Each is one hop of a stream: `{ path, from, to, source }`, the last three being dots. */
  hops = [];
  #updatedAt = 0;
  #glideMs = 1;

  update(players, now) {
    this.advance(now);
    // A little longer than the last interval, so that a late answer does not make everybody stop and start.
    this.#glideMs = Math.min(1.15 * (now - this.#updatedAt), LONGEST_GLIDE_MS) || 1;
    this.#updatedAt = now;
    const placed = players.filter(({ position }) => position);
    this.dots = new Map(placed.map(({ player, position, connected, radius }) => {
      const start = this.dots.get(player)?.at ?? position;
      return [player, { player, connected, area: radius, start, end: position, at: start, relaying: false }];
    }));
    this.hops = placed.flatMap(({ player, deliveries }) =>
      deliveries.flatMap((delivery) => this.#hopsOf(this.dots.get(player), delivery)));
  }

  advance(now) {
    const part = Math.min(1, Math.max(0, (now - this.#updatedAt) / this.#glideMs));
    for (const dot of this.dots.values()) {
      const between = (axis) => dot.start[axis] + (dot.end[axis] - dot.start[axis]) * part;
      dot.at = { x: between('x'), y: between('y'), z: between('z') };
    }
  }

  /** A relay that is off the map leaves a straight hop from the source. */
  #hopsOf(source, { path, relay, receivers }) {
    const via = this.dots.get(relay);
    const hops = receivers
      .map((receiver) => ({ path, from: via ?? source, to: this.dots.get(receiver), source }))
      .filter(({ from, to }) => to && to !== from);
    if (!via) return hops;
    via.relaying = true;
    return [{ path, from: source, to: via, source }, ...hops];
  }
}
