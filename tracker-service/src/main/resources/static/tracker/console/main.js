// Shows the page that the address names, or asks for a key.
import { el, id, show } from './dom.js';
import { adoptKeyFromLink, currentKey, forgetKey, onKeyChange } from './key.js';
import { leaderboardPage } from './pages/leaderboard.js';
import { playerPage } from './pages/player.js';
import { signInPage } from './pages/sign-in.js';
import { worldPage } from './pages/world.js';
import { worldsPage } from './pages/worlds.js';
import { currentRoute, href } from './route.js';

const signOut = document.querySelector('#sign-out');

/** The page on show. Aborting its `life` ends its polls. */
let shown = null;

function render() {
  adoptKeyFromLink();
  const route = currentRoute();
  const signedIn = currentKey() !== null;
  signOut.hidden = !signedIn;
  show(document.querySelector('nav'), signedIn && tabs(route));
  // A world's map stays as it is while the reader goes from player to player.
  if (!(signedIn && shown?.select && shown.world === route.world)) {
    shown?.life.abort();
    const life = new AbortController();
    shown = { life, world: route.world, ...(signedIn ? pageFor(route, life.signal) : signInPage()) };
    document.querySelector('main').replaceChildren(shown.node);
  }
  shown.select?.(route.player);
}

function pageFor(route, signal) {
  if (route.world) return worldPage(route.world, signal);
  if (route.player) return playerPage(route.player, signal);
  return route.page === 'leaderboard' ? leaderboardPage(signal) : worldsPage(route.after, signal);
}

function tabs({ page, world, player }) {
  const tab = (route, current, label) => el('a', { href: href(route), 'aria-current': current && 'page' }, label);
  return [
    tab({}, !page && !world && !player, 'Worlds'),
    tab({ page: 'leaderboard' }, page === 'leaderboard', 'Leaderboard'),
    world && tab({ world }, true, id(world)),
  ];
}

signOut.addEventListener('click', () => forgetKey());
addEventListener('hashchange', render);
onKeyChange(render);
render();
