import { api } from '../api.js';
import { bar, el, facts, section } from '../dom.js';
import { bytes, ratio, whole } from '../format.js';
import { live } from '../poll.js';

/** A player's account in the ledger. */
export const standingPanel = (player, signal) =>
  section('Contribution', live({ read: () => api.account(player), view, everyMs: 3000, signal }));

const view = (account) => [
  el('p', { class: 'quiet' }, el('span', { class: 'figure' }, ratio(account.scr)), 'SCR: given ÷ (given + taken)'),
  bar(['relayed', account.scr]),
  facts(
    ['Relayed for others', bytes(account.givenBytes)],
    ['Relayed by others', bytes(account.takenBytes)],
    ['Through gateways', bytes(account.gatewayBytes)],
    account.points > 0 && ['Points', whole(account.points)],
    ['Priority at gateways', ratio(account.priority)]),
];
