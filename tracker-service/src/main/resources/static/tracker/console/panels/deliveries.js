import { el, facts, id, playerLink } from '../dom.js';
import { count, number, rate, whole } from '../format.js';
import { PATHS, pathLabel } from '../paths.js';

/** How one player's updates reach each receiver, and whose updates it relays. */
export function deliveriesView(world, player, players) {
  const own = players.find((view) => view.player === player);
  if (!own) return el('p', { class: 'quiet' }, 'Not in this world now.');
  const { position, deliveries } = own;
  const chips = (ids) => el('div', { class: 'chips' }, ids.map((other) => playerLink(world, other)));
  const group = (title, ids) =>
    el('div', { class: 'delivery' }, el('p', {}, title, el('span', { class: 'tally' }, ids.length)), chips(ids));
  const manyChannels = new Set(deliveries.map(({ channel }) => channel)).size > 1;
  const sources = players.filter((view) => view.deliveries.some(({ relay }) => relay === player));
  return [
    !own.connected && el('p', { class: 'notice' }, 'Its stream has dropped. It keeps its place for a few seconds.'),
    own.role === 'observer'
      ? el('p', { class: 'quiet' }, `A hidden observer of everything within ${number(own.radius)} units.`)
      : deliveries.length === 0 && el('p', { class: 'quiet' }, 'Nobody is in range.'),
    deliveries
      .toSorted((one, other) => PATHS.indexOf(one.path) - PATHS.indexOf(other.path))
      .map(({ channel, path, relay, receivers }) =>
        group([pathLabel(path), relay && ['by', playerLink(world, relay)], manyChannels && ['on', id(channel)]], receivers)),
    sources.length > 0 && group('Relays for', sources.map((view) => view.player)),
    facts(
      ['Role', own.role],
      ['Position', position ? [position.x, position.y, position.z].map(whole).join(' · ') : 'out of the world'],
      ['Spare uplink', rate(own.spareBytesPerSecond)],
      ['Holds', count(own.leases, 'lease')]),
  ];
}
