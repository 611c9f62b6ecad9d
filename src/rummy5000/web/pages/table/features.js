// What each kind of table adds to plain play. A feature is a module that exports `mount(page)`,
// and is fetched only by the tables that need it.

/** @import { State, TablePage } from "../../transport/types.js" */

/**
 * @param {State} state
 * @returns {Promise<{ mount: (page: TablePage) => void }[]>}
 */
export function featuresFor({ table, you, settings, puzzle }) {
  // With friends, a device may come to be shared later.
  const shared = table.friends || you.seats.length > 1;
  return Promise.all([
    ofKind(table, puzzle),
    ...(shared ? [import("./pass-and-play/index.js")] : []),
    ...(table.friends || settings.slow ? [import("./slow/index.js")] : []),
  ]);
}

/** @param {State["table"]} table @param {State["puzzle"]} puzzle */
function ofKind(table, puzzle) {
  if (puzzle) return import("../puzzles/at-table.js");
  if (table.daily) return import("../daily/at-table.js");
  if (table.lesson) return import("./lesson/lesson.js");
  if (table.practice) return import("./practice.js");
  return table.friends ? import("./friends/index.js") : import("./fair-deal/fair-deal.js");
}
