import { bar, el, facts, section } from '../dom.js';
import { bytes, count, percent, whole } from '../format.js';
import { PATHS, pathLabel, saving, shares } from '../paths.js';

/** The saving so far, the traffic now, and a world's counts. */
export function totalsView(snapshot, trend) {
  const saved = saving(snapshot.bytes);
  const { playerCount, unlocatedCount, leases, truncated, players } = snapshot;
  return [
    section('Saving so far',
      el('p', { class: 'figure headline' }, saved === null ? '–' : percent(saved)),
      el('p', { class: 'quiet' }, saved === null
        ? 'Nothing has been sent yet.'
        : 'of this world’s stream bytes were carried by players, and not by your gateways.'),
      bar(...shares(snapshot.bytes)),
      facts(...PATHS.map((path) => [pathLabel(path), bytes(snapshot.bytes[path])]))),
    section('Last minute', trend.view()),
    section('Now',
      facts(
        ['Players', whole(playerCount)],
        ['Lending their uplink', `${truncated ? 'at least ' : ''}${whole(lenders(players))}`],
        ['Leases on relays', whole(leases)]),
      truncated && el('p', { class: 'quiet' }, `The map shows the first ${count(players.length, 'player')}, by id.`),
      unlocatedCount > 0 && el('p', { class: 'notice' },
        `No gateway has heard from ${count(unlocatedCount, 'player')}: UDP is not getting through.`)),
  ];
}

const lenders = (players) =>
  new Set(players.flatMap(({ deliveries }) => deliveries.map(({ relay }) => relay)).filter(Boolean)).size;
