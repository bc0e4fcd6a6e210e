// The fragment names the page, in the form of a query: #world=arena&player=alice. Any id fits in it.

export const currentRoute = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export const href = (route) => `#${new URLSearchParams(Object.entries(route).filter(([, value]) => value))}`;

export function go(route) {
  location.hash = href(route);
}
