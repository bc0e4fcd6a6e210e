import { el } from '../dom.js';
import { keyWasRefused, useKey } from '../key.js';

export function signInPage() {
  // It has no name, so no submission of the form could put the key in an address.
  const input = el('input', { id: 'key', type: 'password', required: '', autofocus: '', autocomplete: 'off' });
  const submit = (event) => {
    event.preventDefault();
    useKey(input.value.trim());
  };
  const node = el('form', { class: 'card sign-in', submit },
    el('h1', {}, 'Open the console'),
    el('p', { class: 'quiet' }, 'A read-only key is enough. It is kept until you close this tab.'),
    keyWasRefused() && el('p', { class: 'notice', role: 'alert' }, 'That is not one of this tracker’s keys.'),
    el('label', { for: 'key' }, 'API key'),
    input,
    el('button', { class: 'primary' }, 'Open'),
    el('p', { class: 'quiet' }, el('code', {}, 'kith up'), ' keeps its keys in ', el('code', {}, 'endpoints.json'), '.'));
  return { node };
}
