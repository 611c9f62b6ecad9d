// Scores as they are typed, summed and shown.

/** @import { Pad } from "./types.js" */

export const MOST_DIGITS = 6;

/**
 * @param {number} score
 * @param {boolean} [commas]
 */
export function figure(score, commas = true) {
  return score.toLocaleString("en", { useGrouping: commas }).replace("-", "−");
}

/**
 * The value of "135", "1,205", "−40" or "100+35−10", or null if it is nothing of the kind.
 * @param {string} typed
 */
export function sumOf(typed) {
  const text = typed
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace(/(\d)[, ](?=\d{3}\b)/g, "$1")
    .replace(/\s*([-+])\s*/g, "$1")
    .trim();
  if (!/^[-+]?\d+([-+]\d+)*\+?$/.test(text)) return null;
  return (text.match(/-?\d+/g) ?? []).reduce((sum, term) => sum + Number(term), 0);
}

/**
 * The totals at the start, and after each round.
 * @param {Pad} pad
 */
export function runningTotals(pad) {
  let totals = pad.start ?? pad.names.map(() => 0);
  const after = pad.rounds.map(({ scores }) => {
    totals = totals.map((total, seat) => total + (scores?.[seat] ?? 0));
    return totals;
  });
  return [pad.start ?? pad.names.map(() => 0), ...after];
}
