// Builds nodes. A string only ever becomes a text node or an attribute's value, never markup.
import { href } from './route.js';

export const el = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** Isolated, so that an id in a right-to-left script cannot reorder the words around it. */
export const id = (text) => el('bdi', { class: 'id', title: text }, text);

export const playerLink = (world, player) => el('a', { href: href({ world, player }) }, id(player));

export const empty = (title, hint) => el('div', { class: 'empty' }, el('strong', {}, title), el('p', {}, hint));

export const section = (title, ...children) => el('section', {}, el('h2', {}, title), children);

/** Rows of a name and a value. A row that is not an array is left out. */
export const facts = (...rows) =>
  el('dl', {}, rows.filter(Array.isArray).map(([name, value]) => [el('dt', {}, name), el('dd', {}, value)]));

/** One bar of parts, each a class and a share from 0 to 1. */
export function bar(...parts) {
  let end = 0;
  const pieces = parts.map(([name, share]) => {
    end += share;
    return svg('rect', { class: name, x: `${(end - share) * 100}%`, width: `${share * 100}%`, height: '100%' });
  });
  return svg('svg', { class: 'bar', 'aria-hidden': 'true' }, pieces);
}

/** Gives `parent` these children, changing only what differs, so that focus and selection outlive a poll. */
export function show(parent, ...children) {
  patch(parent, fill(document.createDocumentFragment(), {}, children));
}

function patch(parent, wanted) {
  const nodes = [...wanted.childNodes];
  while (parent.childNodes.length > nodes.length) parent.lastChild.remove();
  nodes.forEach((node, index) => {
    const old = parent.childNodes[index];
    if (!old) {
      parent.append(node);
    } else if (old instanceof Element && old.nodeName === node.nodeName) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      patch(old, node);
    } else if (!old.isEqualNode(node)) {
      old.replaceWith(node);
    }
  });
}

const present = (value) => value !== undefined && value !== null && value !== false;

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') node.addEventListener(name, value);
    else if (present(value)) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter(present));
  return node;
}
