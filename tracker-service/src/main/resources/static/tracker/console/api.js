// Every call that the console makes. A failure is an Error whose message is fit to show.
import { currentKey, forgetKey } from './key.js';

const TIMEOUT_MS = 10_000;
const WORLDS_ON_A_PAGE = 24;

export const api = {
  worlds: (after) => get('worlds', { limit: WORLDS_ON_A_PAGE, ...(after && { after }) }),
  rules: async (world) => get(`worlds/${segment(world)}`),
  snapshot: async (world) => get(`worlds/${segment(world)}/snapshot`),
  player: async (world, player) => get(`worlds/${segment(world)}/players/${segment(player)}`),
  census: (world) => get('console/census', { world }),
  account: (player) => get('console/account', { player }),
  closestFriends: (player) => get('console/closest-friends', { player }),
  leaderboard: () => get('console/leaderboard'),
};

function segment(id) {
  if (id === '.' || id === '..') throw new Error(`A browser cannot put the id '${id}' in a path`);
  return encodeURIComponent(id);
}

async function get(path, query = {}) {
  const url = new URL(`../v1/${path}`, location.href);
  url.search = new URLSearchParams(query);
  const key = currentKey();
  let answer, body;
  try {
    answer = await fetch(url, {
      headers: { Authorization: `Bearer ${key}` },
      cache: 'no-store',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    body = await answer.json();
  } catch (cause) {
    throw new Error('The tracker is not answering', { cause });
  }
  if (answer.ok) return body;
  if (answer.status === 401 && key === currentKey()) forgetKey({ wrong: true });
  throw Object.assign(new Error(body.detail ?? `The tracker answered ${answer.status}`), { status: answer.status });
}
