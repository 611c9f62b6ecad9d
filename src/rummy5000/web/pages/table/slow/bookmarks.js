// How far this browser has read at each table.

import { setting } from "../../../shared/settings.js";
import { id } from "../page.js";

const TABLES_KEPT = 100;

/** @param {"positionSeen" | "messagesRead"} name What is being read. */
export function bookmark(name) {
  const stored = setting(name, /** @type {Record<string, number>} */ ({}));
  return {
    get: () => stored.get()[id] ?? 0,
    /** @param {number} place */
    set(place) {
      if (stored.get()[id] === place) return;
      const others = Object.entries(stored.get()).filter(([table]) => table !== id);
      stored.set(Object.fromEntries([...others, [id, place]].slice(-TABLES_KEPT)));
    },
  };
}
