// Scores as they are typed and summed.

import { addedUp } from "../../shared/widgets/race-chart.js";
import { number } from "../../shared/words.js";

/** @import { Pad } from "./types.js" */

export const MOST_DIGITS = 6;

const THOUSANDS = new RegExp(`(\\d)[, ${number(1000)[1]}](?=\\d{3}\\b)`, "g");

/** @param {number} score With no thousands mark, for a field or a narrow column. */
export const bareFigure = (score) => String(score).replace("-", "−");

/**
 * The value of "135", "1,205", "−40" or "100+35−10", or null if it is nothing of the kind.
 * @param {string} typed
 */
export function sumOf(typed) {
  const text = typed
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace(THOUSANDS, "$1")
    .replace(/\s*([-+])\s*/g, "$1")
    .trim();
  if (!/^[-+]?\d+([-+]\d+)*\+?$/.test(text)) return null;
  return (text.match(/-?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);
}

/**
 * The totals at the start, and after each round up to the one that won the game.
 * @param {Pad} pad
 */
export function runningTotals({ names, start, rounds, win }) {
  const played = rounds.slice(0, win?.after).map(({ scores }) => scores ?? []);
  return addedUp(start ?? names.map(() => 0), played);
}
