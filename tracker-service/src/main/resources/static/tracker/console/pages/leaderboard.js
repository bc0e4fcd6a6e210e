import { api } from '../api.js';
import { bar, el, empty, playerLink } from '../dom.js';
import { bytes, ratio } from '../format.js';
import { live } from '../poll.js';

const COLUMNS = ['Rank', 'Player', 'Relayed for others', 'Relayed by others', 'Through gateways', 'SCR'];

export function leaderboardPage(signal) {
  const node = el('div', { class: 'page' },
    el('h1', {}, 'Leaderboard'),
    el('p', { class: 'quiet' }, 'The hundred players who have relayed the most for others, in all worlds.'),
    live({ read: api.leaderboard, view, everyMs: 5000, signal }));
  return { node };
}

function view(accounts) {
  if (accounts.length === 0) {
    return empty('Nobody has relayed yet', 'A relay is credited once its source and a receiver have both reported.');
  }
  const row = (account, index) => [
    index + 1,
    playerLink(null, account.player),
    el('div', { class: 'measure' },
      bar(['relayed', account.givenBytes / accounts[0].givenBytes]),
      bytes(account.givenBytes)),
    bytes(account.takenBytes),
    bytes(account.gatewayBytes),
    ratio(account.scr),
  ];
  return el('div', { class: 'card board' },
    el('table', {},
      el('thead', {}, el('tr', {}, COLUMNS.map((name) => el('th', { scope: 'col' }, name)))),
      el('tbody', {}, accounts.map(row).map((cells) => el('tr', {}, cells.map((cell) => el('td', {}, cell)))))));
}
