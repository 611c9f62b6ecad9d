// What a table may gain beyond plain play. Each feature is a module that exports `mount(page)`,
// and is fetched only by the tables that need it.

/** @import { State, TablePage } from "./types.js" */

/**
 * @param {State} state
 * @returns {Promise<{ mount: (page: TablePage) => void }[]>}
 */
export function featuresFor({ table }) {
  const paths = [
    table.friends ? "../friends/index.js" : !table.lesson && "../friends/fair-deal.js",
    table.lesson && "../lessons/index.js",
  ];
  return Promise.all(paths.flatMap((path) => (path ? [import(path)] : [])));
}
