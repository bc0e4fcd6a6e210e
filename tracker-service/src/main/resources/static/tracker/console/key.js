// The key lives in this tab's session storage, and leaves it only in the Authorization header.
import { currentRoute, href } from './route.js';

const ITEM = 'kith-key';
const changes = new EventTarget();
let refused = false;

export const currentKey = () => sessionStorage.getItem(ITEM);
export const keyWasRefused = () => refused;
export const onKeyChange = (listener) => changes.addEventListener('change', listener);

export function adoptKeyFromLink() {
  const { key, ...route } = currentRoute();
  if (key === undefined) return;
  history.replaceState(null, '', href(route));
  store(key);
}

export function useKey(key) {
  store(key);
  changes.dispatchEvent(new Event('change'));
}

export function forgetKey({ wrong = false } = {}) {
  sessionStorage.removeItem(ITEM);
  refused = wrong;
  changes.dispatchEvent(new Event('change'));
}

/** Keys are printable ASCII. Anything else could not even be put in a header. */
function store(key) {
  refused = !/^[!-~]+$/.test(key);
  if (refused) sessionStorage.removeItem(ITEM);
  else sessionStorage.setItem(ITEM, key);
}
