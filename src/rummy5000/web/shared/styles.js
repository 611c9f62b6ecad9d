import { h } from "./dom.js";
import { onSite } from "./edition.js";

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/**
 * Add a style sheet to the page, once. Resolves when it applies, or has failed to load.
 * @param {string} name Its path in web/, without ".css".
 */
export function loadStyles(name) {
  const href = onSite(`/static/${name}.css`);
  const loaded =
    loading.get(name) ??
    new Promise((settle) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
    });
  loading.set(name, loaded);
  return loaded;
}
