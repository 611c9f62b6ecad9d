// What differs between a server's pages and the pocket edition's. Addresses are written from the
// root, as "/rules", but the pocket edition may stand anywhere on its host. `h` and `ask` allow for
// that; a script that uses an address in any other way calls `onSite`.

export const POCKET = "pocket" in document.documentElement.dataset;

/** @type {import("../pocket/shell/shell.js").Shell} Only in the pocket edition. */
export const shell = POCKET && Reflect.get(parent, "rummy5000Shell");

/** With no final slash. */
const ROOT = new URL("../..", import.meta.url).href.slice(0, -1);

/** @param {string} address From the root. Any other is left as it is. */
export const onSite = (address) => (POCKET && address.startsWith("/") ? ROOT + address : address);

/**
 * A whole address to send to someone, whose phone may never have opened the pocket edition.
 * @param {string} address From the root.
 */
export const linkTo = (address) => (POCKET ? `${new URL(".", ROOT)}#${address}` : ROOT + address);

/** The path from the root: the reverse of `onSite`. */
export const pathOf = (/** @type {URL | Location} */ { origin, pathname }) =>
  (origin + pathname).slice(ROOT.length);

/** @param {string} address Goes in the address bar, with no new page and no step for Back. */
export function showAddress(address) {
  history.replaceState(null, "", onSite(address));
  if (POCKET) shell.showAddress();
}
