// Keeps a part of a page up to date.
import { el, show } from './dom.js';

const RETRY_MS = 2000;

/**
 * Reads again and again until `signal` aborts: one call at a time, and none while the tab is hidden.
 * Returns a notice for the page to place, which is empty unless the last read failed.
 */
export function poll({ read, use, everyMs, signal, failed = () => {} }) {
  const notice = el('p', { class: 'notice', role: 'status' });
  let lastReadAt = null;

  async function turn() {
    if (signal.aborted) return;
    const started = performance.now();
    const fresh = !document.hidden && await read().then(succeed, fail);
    setTimeout(turn, (fresh ? everyMs : Math.min(everyMs, RETRY_MS)) - (performance.now() - started));
  }

  function succeed(value) {
    lastReadAt = new Date();
    show(notice);
    if (!signal.aborted) use(value);
    return true;
  }

  function fail(error) {
    if (error.status === 404) lastReadAt = null;
    const age = lastReadAt ? ` This is as of ${lastReadAt.toLocaleTimeString()}.` : '';
    show(notice, `${error.message}.${age} Trying again…`);
    failed(error);
    return false;
  }

  turn();
  return notice;
}

/** A node that shows `view` of the latest answer, under the notice. */
export function live({ view, ...polling }) {
  const body = el('div', {}, el('p', { class: 'quiet' }, 'Loading…'));
  let loaded = false;
  const notice = poll({
    ...polling,
    use(value) {
      loaded = true;
      show(body, view(value));
    },
    failed: () => loaded || show(body),
  });
  return el('div', {}, notice, body);
}
