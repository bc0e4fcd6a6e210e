import { bar, el, playerLink, section, show } from '../dom.js';
import { whole } from '../format.js';
import { PATHS, shares } from '../paths.js';

const MOST_ROWS = 200;
const inOrder = new Intl.Collator('en', { numeric: true }).compare;

/** A world's players, each with its receivers by path. It is also the keyboard's way to select one. */
export function rosterPanel(world) {
  const search = el('input', { type: 'search', placeholder: 'Find a player', 'aria-label': 'Find a player', input: draw });
  const list = el('div', {});
  let players = [];

  function draw() {
    const found = players.filter(({ player }) => player.toLowerCase().includes(search.value.toLowerCase()));
    show(list,
      el('ul', { class: 'rows' }, found.slice(0, MOST_ROWS).map(row)),
      found.length > MOST_ROWS && el('p', { class: 'quiet' }, `And ${whole(found.length - MOST_ROWS)} more.`),
      found.length === 0 && search.value !== ''
        && el('p', { class: 'quiet' }, 'None on the map. Look up ', playerLink(world, search.value)));
  }

  function row({ player, role, receivers, deliveries }) {
    const byPath = Object.fromEntries(PATHS.map((path) => [path, 0]));
    for (const { path, receivers: served } of deliveries) if (path in byPath) byPath[path] += served.length;
    const paths = role === 'observer' ? el('span', { class: 'badge' }, role) : bar(...shares(byPath));
    return el('li', {}, playerLink(world, player), paths, el('span', {}, receivers.length));
  }

  function update(latest) {
    players = latest.toSorted((one, other) => inOrder(one.player, other.player));
    draw();
  }

  return { node: section('Players and their receivers', search, list), update };
}
