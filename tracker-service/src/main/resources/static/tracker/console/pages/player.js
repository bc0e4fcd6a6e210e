// A player outside any one world, as the leaderboard links to it.
import { api } from '../api.js';
import { el, id, section } from '../dom.js';
import { friendsPanel } from '../panels/friends.js';
import { standingPanel } from '../panels/standing.js';
import { live } from '../poll.js';
import { href } from '../route.js';

export function playerPage(player, signal) {
  const view = ({ items, next }) => [
    el('p', { class: 'quiet' }, items.length ? 'Choose the world to look in.' : 'There are no worlds.'),
    el('div', { class: 'chips' }, items.map(({ world }) => el('a', { href: href({ world, player }) }, id(world)))),
    next && el('p', {}, el('a', { href: href({}) }, 'All worlds')),
  ];
  const panels = [
    standingPanel(player, signal),
    friendsPanel(null, player, signal),
    section('Paths', live({ read: api.worlds, view, everyMs: 30_000, signal })),
  ];
  const node = el('div', { class: 'page' },
    el('h1', {}, id(player)),
    el('div', { class: 'cards' }, panels.map((panel) => el('div', { class: 'card' }, panel))));
  return { node };
}
