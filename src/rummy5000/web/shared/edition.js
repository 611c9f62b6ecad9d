// What differs between a server's pages and the pocket edition's. Addresses are written from the
// root, as "/rules", but the pocket edition may stand anywhere on its host. Links and forms are
// seen to by pocket/page.js; a script that goes somewhere by itself calls `onSite`.

import { toast } from "./widgets/toast.js";

export const POCKET = "pocket" in document.documentElement.dataset;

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

/**
 * @param {string} address
 * @param {RequestInit} [request] For the pocket edition's own pages.
 */
export async function download(address, request) {
  const link = Object.assign(document.createElement("a"), { href: address, download: "" });
  if (POCKET) {
    // Chromium sends a download straight to the network, past the service worker.
    const response = await fetch(onSite(address), request);
    const name = response.headers.get("Content-Disposition")?.split("UTF-8''")[1];
    if (!response.ok) return toast((await response.json()).detail, { error: true });
    link.href = URL.createObjectURL(await response.blob());
    link.download = name ? decodeURIComponent(name) : (address.split("/").at(-1) ?? "");
  }
  link.click();
}
