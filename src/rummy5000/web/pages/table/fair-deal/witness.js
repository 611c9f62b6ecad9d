// What this browser saw of a round as it was played, to hold against the deck shown afterwards.
// It is kept for the tab, so that a reload forgets nothing.

import { id } from "../page.js";

/**
 * @typedef {object} Seen
 * @property {string} [hash] The first hash shown.
 * @property {boolean} [beforeCut] Whether that was before the cut.
 * @property {{ hash: string, place: number }} [cut] Where this browser cut, and which deck.
 * @property {{ seat: number, cards: string[] }} [dealt]
 * @property {Record<number, string>} [draws] Own draws, by the number of cards left in the stock.
 */

const KEY = "rummy5000.witness";

/** @type {{ round: string, seen: Seen }} */
let record = { round: "", seen: {} };
try {
  record = JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? record;
} catch {
  // Where storage is blocked, the record lasts as long as the page.
}

/** @param {number} round */
export const witnessed = (round) => (record.round === `${id} ${round}` ? record.seen : {});

/** @param {number} round @param {Seen} more */
export function witness(round, more) {
  record = { round: `${id} ${round}`, seen: { ...witnessed(round), ...more } };
  try {
    sessionStorage.setItem(KEY, JSON.stringify(record));
  } catch {
    // As above.
  }
}
