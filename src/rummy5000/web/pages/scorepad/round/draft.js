// A round while it is being entered. Both ways of entering it are kept, so switching loses nothing.

import { setting } from "../../../shared/settings.js";
import { figure, sumOf } from "../figures.js";

/** @import { Entry, Pad, Round } from "../types.js" */

/**
 * @typedef {object} Draft
 * @property {string | null} round The round being corrected, or null for a new one.
 * @property {Entry["kind"]} kind
 * @property {number | null} dealer
 * @property {string | null} wild
 * @property {string[]} typed
 * @property {string[][]} melded
 * @property {string[][]} left
 * @property {number | null} [wentOut] Null if nobody did; missing until the scorer has said.
 * @property {number} seat Whose score is being entered.
 * @property {"melded" | "left"} place Where their next tapped card goes.
 */

export const usualKind = setting("scorepad.kind", /** @type {Entry["kind"]} */ ("totals"));

/**
 * @param {Pad} pad
 * @returns {Draft}
 */
export function newDraft({ names, dealer, wild }) {
  return {
    round: null,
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
  const draft = { ...newDraft(pad), round: id, kind: entry.kind };
  Object.assign(draft, { dealer: entry.dealer, wild: entry.wild });
  if (scores) draft.typed = scores.map((score) => figure(score, false));
  if (entry.kind === "totals") return draft;
  const { melded, left, went_out } = structuredClone(entry);
  return { ...draft, melded, left, wentOut: went_out };
}

/**
 * @param {Draft} draft
 * @returns {Entry}
 */
export function entryOf({ kind, dealer, wild, typed, melded, left, wentOut = null }) {
  const shared = { dealer, wild, insisted: false };
  return kind === "totals"
    ? { kind, ...shared, scores: typed.map((text) => sumOf(text) ?? 0) }
    : { kind, ...shared, melded, left, went_out: wentOut };
}
