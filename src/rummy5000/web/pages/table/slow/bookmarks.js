// How far this browser has read at each table.

import { setting } from "../../../shared/settings.js";

const TABLES_KEPT = 100;

/**
 * @param {string} name What is being read.
 * @param {string} table
 */
export function bookmark(name, table) {
  const stored = setting(name, /** @type {Record<string, number>} */ ({}));
  return {
    get: () => stored.get()[table] ?? 0,
    /** @param {number} place */
    set(place) {
      if (stored.get()[table] === place) return;
      const others = Object.entries(stored.get()).filter(([id]) => id !== table);
      stored.set(Object.fromEntries([...others, [table, place]].slice(-TABLES_KEPT)));
    },
  };
}
