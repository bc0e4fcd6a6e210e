import { api } from '../api.js';
import { bar, el, empty, facts, id } from '../dom.js';
import { count, number, percent, rate } from '../format.js';
import { saving, shares } from '../paths.js';
import { live } from '../poll.js';
import { href } from '../route.js';

export function worldsPage(after, signal) {
  const list = live({ read: () => read(after), view: (page) => view(page, after), everyMs: 5000, signal });
  return { node: el('div', { class: 'page' }, el('h1', {}, 'Worlds'), list) };
}

/** A world whose owner is away is still listed, without its totals. */
async function read(after) {
  const { items, next } = await api.worlds(after);
  const counted = async (rules) => ({ ...rules, census: await api.census(rules.world).catch(() => null) });
  return { worlds: await Promise.all(items.map(counted)), next };
}

function view({ worlds, next }, after) {
  if (worlds.length === 0 && !after) {
    return empty('No worlds yet', ['Your backend makes one with ', el('code', {}, 'PUT /v1/worlds/{world}'), '.']);
  }
  return [
    el('div', { class: 'cards' }, worlds.map(card)),
    el('p', { class: 'pager' },
      after && el('a', { href: href({}) }, 'First page'),
      next && el('a', { href: href({ after: next }) }, 'Next page')),
  ];
}

function audience({ group, groupPrefix, radius }) {
  if (!group) return `radius ${number(radius)}`;
  return groupPrefix ? ['groups ', id(`${groupPrefix}…`)] : 'any group';
}

function card({ world, census, channels, addressSharing, gatewayBudgetBytesPerSecond: budget }) {
  const saved = census && saving(census.bytes);
  return el('a', { class: 'card', href: href({ world }) },
    el('h3', {}, id(world), el('span', { class: 'badge' }, census ? count(census.players, 'player') : 'No answer')),
    el('p', { class: 'quiet' },
      el('span', { class: 'figure' }, saved === null ? '–' : percent(saved)),
      saved === null ? 'no traffic counted' : 'carried by players'),
    bar(...(census ? shares(census.bytes) : [])),
    facts(
      ...channels.map((channel) => [['Channel ', id(channel.name)], audience(channel)]),
      ['Addresses shared with', addressSharing],
      ['Gateway budget', typeof budget === 'number' ? rate(budget) : 'no limit']));
}
