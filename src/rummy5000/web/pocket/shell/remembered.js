import { SITE } from "./places.js";

export const VERSION = document.documentElement.dataset.version;

/**
 * A convenience in this browser's storage, which nothing depends on.
 * @param {string} name
 * @param {string} [version] What another version kept is passed over.
 * @returns {{ get: () => any, set: (value: unknown) => void }}
 */
export function remembered(name, version = "") {
  const key = `rummy5000 ${SITE} ${name}`;
  return {
    get() {
      try {
        const kept = JSON.parse(localStorage.getItem(key) ?? "null");
        return kept?.version === version ? kept.value : undefined;
      } catch {
        return undefined;
      }
    },
    set(value) {
      try {
        localStorage.removeItem(key);
        localStorage.setItem(key, JSON.stringify({ version, value }));
      } catch {
        // The next start is only slower to show something.
      }
    },
  };
}
