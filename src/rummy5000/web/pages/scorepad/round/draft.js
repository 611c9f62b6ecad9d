// A round while it is being entered. Both ways of entering it are kept, so switching loses nothing.

import { setting } from "../../../shared/settings.js";
import { bareFigure, sumOf } from "../figures.js";
import { connection } from "../saving/connection.js";
import { lastRound } from "../saving/unsent.js";

/** @import { Entry, Pad, Round } from "../types.js" */

/**
 * @typedef {object} Draft
 * @property {string | null} round The round being corrected, or null for a new one.
 * @property {string} [follows] For a new round: the one that was last when it was begun, or "".
 * @property {Entry["kind"]} kind
 * @property {number | null} dealer
 * @property {Entry["wild"]} wild
 * @property {string[]} typed
 * @property {string[][]} melded
 * @property {string[][]} left
 * @property {number | null} [wentOut] Null if nobody did; missing until the scorer has said.
 * @property {string} [summed] The cards that `typed` was last worked out from.
 * @property {number} seat Whose score is being entered.
 * @property {"melded" | "left"} place Where their next tapped card goes.
 */

export const usualKind = setting("scorepad.kind", /** @type {Entry["kind"]} */ ("totals"));

/**
 * @param {Pad} pad
 * @returns {Draft}
 */
export function newDraft(pad) {
  const { names, dealer, wild } = pad;
  return {
    round: null,
    follows: lastRound(pad) ?? "",
    kind: usualKind.get(),
    dealer,
    wild,
    typed: names.map(() => ""),
    melded: names.map(() => []),
    left: names.map(() => []),
    seat: 0,
    place: "melded",
  };
}

/**
 * @param {Pad} pad
 * @param {Round} round
 * @returns {Draft}
 */
export function draftOf(pad, { id, entry, scores }) {
  const { kind, dealer, wild } = entry;
  const draft = { ...newDraft(pad), round: id, kind, dealer, wild };
  if (scores) draft.typed = scores.map(bareFigure);
  if (entry.kind === "totals") return draft;
  const { melded, left, went_out } = structuredClone(entry);
  Object.assign(draft, { melded, left, wentOut: went_out });
  return { ...draft, summed: cardsIn(draft) };
}

/** @param {Draft} draft */
const cardsIn = ({ wild, melded, left, wentOut }) => JSON.stringify([wild, melded, left, wentOut]);

/**
 * Bring the typed totals up to date with cards that have been tapped since. Where the cards cannot
 * be added up, the totals are emptied, so that an old figure is never saved by mistake.
 * @param {Draft} draft
 */
export async function typeCardSums(draft) {
  const tapped = [...draft.melded, ...draft.left].flat().length > 0;
  if (draft.summed === cardsIn(draft) || !(tapped || draft.summed)) return;
  const sums = draft.wild && (await connection.trial(entryOf({ ...draft, kind: "cards" })));
  draft.typed = sums ? sums.scores.map(bareFigure) : draft.typed.map(() => "");
  if (sums) draft.summed = cardsIn(draft);
}

/**
 * @param {Draft} draft
 * @returns {Entry}
 */
export function entryOf({ kind, dealer, wild, typed, melded, left, wentOut = null }) {
  const shared = { dealer, wild, insisted: false };
  return kind === "totals"
    ? { kind, ...shared, scores: typed.map((text) => sumOf(text) ?? 0) }
    : { kind, ...shared, wild: wild ?? "", melded, left, went_out: wentOut };
}
