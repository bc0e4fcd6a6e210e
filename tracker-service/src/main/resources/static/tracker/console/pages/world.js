// A world: its totals on the left, its map, and on the right its players or the one that is selected.
import { api } from '../api.js';
import { el, empty, id, section, show } from '../dom.js';
import { liveMap } from '../map/map.js';
import { deliveriesView } from '../panels/deliveries.js';
import { friendsPanel } from '../panels/friends.js';
import { rosterPanel } from '../panels/roster.js';
import { standingPanel } from '../panels/standing.js';
import { totalsView } from '../panels/totals.js';
import { Trend } from '../panels/trend.js';
import { poll } from '../poll.js';
import { go, href } from '../route.js';

export function worldPage(world, signal) {
  const map = liveMap((player) => go({ world, player }), signal);
  const roster = rosterPanel(world);
  const trend = new Trend();
  const totals = el('aside', { 'aria-label': 'Totals' });
  const side = el('aside', { 'aria-label': 'Players' });
  const deliveries = el('div', {});
  const vacancy = el('div', { class: 'vacancy' });
  let latest = null;
  let selected;
  let selection;

  async function read() {
    const snapshot = await api.snapshot(world);
    if (selected && snapshot.truncated && !snapshot.players.some(({ player }) => player === selected)) {
      await api.player(world, selected).then((view) => snapshot.players.push(view), () => {});
    }
    return snapshot;
  }

  function use(snapshot) {
    latest = snapshot;
    trend.add(snapshot, performance.now());
    map.update(snapshot.players);
    roster.update(snapshot.players);
    show(totals, totalsView(snapshot, trend));
    show(vacancy, !snapshot.players.some(({ position }) => position)
      && empty('Nobody is here', 'Players appear as soon as they join and report a position.'));
    showDeliveries();
  }

  function failed(error) {
    if (error.status !== 404) return;
    latest = null;
    map.update([]);
    roster.update([]);
    [totals, vacancy, deliveries].forEach((part) => show(part));
  }

  function showDeliveries() {
    show(deliveries, selected && latest && deliveriesView(world, selected, latest.players));
  }

  function select(player) {
    selected = player;
    selection?.abort();
    selection = new AbortController();
    const life = AbortSignal.any([signal, selection.signal]);
    map.select(player);
    showDeliveries();
    side.replaceChildren(...(player ? playerPanels(player, life) : [roster.node]));
  }

  const playerPanels = (player, life) => [
    el('h1', {}, id(player), el('a', { class: 'close', href: href({ world }), 'aria-label': 'All players' }, '×')),
    section('Paths', deliveries),
    standingPanel(player, life),
    friendsPanel(world, player, life),
  ];

  const notice = poll({ read, use, failed, everyMs: 1000, signal });
  map.node.append(vacancy, notice);
  return { node: el('div', { class: 'world' }, totals, map.node, side), select };
}
