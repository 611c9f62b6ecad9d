import { h } from "./dom.js";

/** @type {Map<string, Promise<unknown>>} */
const loading = new Map();

/**
 * Add a style sheet from css/ to the page, once. Resolves when it applies, or has failed to load.
 * @param {string} name
 */
export function loadStyles(name) {
  const href = `/static/css/${name}.css`;
  const loaded =
    loading.get(name) ??
    new Promise((settle) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload: settle, onerror: settle }));
    });
  loading.set(name, loaded);
  return loaded;
}
