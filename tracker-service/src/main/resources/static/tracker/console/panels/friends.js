import { api } from '../api.js';
import { bar, el, playerLink, section } from '../dom.js';
import { count, ratio } from '../format.js';
import { live } from '../poll.js';

/** A player's closest friends. Their links stay in `world`, if there is one. */
export function friendsPanel(world, player, signal) {
  const row = (friend) =>
    el('li', { title: count(friend.sharedFriends, 'shared friend') },
      playerLink(world, friend.player),
      bar(['neutral', friend.closeness]),
      el('span', {}, ratio(friend.closeness)));
  const view = (friends) =>
    friends.length ? el('ul', { class: 'rows' }, friends.map(row)) : el('p', { class: 'quiet' }, 'No friends are recorded.');
  return section('Closest friends', live({ read: () => api.closestFriends(player), view, everyMs: 10_000, signal }));
}
