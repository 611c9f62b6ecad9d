// Ranks in words and as tiles. Suits never change a score, so nobody is asked for one.

import { h } from "../../../shared/dom.js";
import { capitalised } from "../../../shared/words.js";

/** @import { Pad, Upcard } from "../types.js" */

export const LOW_ACE = "low-A";

/** @type {Record<string, string>} */
const NAMES = { A: "ace", J: "jack", Q: "queen", K: "king", JK: "joker", [LOW_ACE]: "low ace" };

/** @param {string} rank */
export function rankName(rank) {
  return NAMES[rank] ?? rank;
}

/**
 * @param {Pad} pad
 * @param {string | null} rank
 */
export function upcardOf(pad, rank) {
  return pad.crib.upcards.find((upcard) => upcard.rank === rank);
}

/**
 * @param {string} rank
 * @param {Upcard | undefined} turned The card that the dealer turned up.
 */
export function isWild(rank, turned) {
  return Boolean(turned && (rank === "JK" || turned.wilds.includes(rank.replace("low-", ""))));
}

/**
 * "Kings are wild", "7s and 2s are wild" or "Only jokers are wild".
 * @param {Upcard} turned
 */
export function wildWords({ wilds }) {
  const ranks = wilds.map((rank) => `${rankName(rank)}s`);
  const words = wilds.length ? new Intl.ListFormat("en-GB").format(ranks) : "only jokers";
  return `${capitalised(words)} are wild`;
}

/**
 * @param {string} rank
 * @param {boolean} [wild]
 */
export function tile(rank, wild = false) {
  const face = { JK: "Jk", [LOW_ACE]: "A" }[rank] ?? rank;
  return h(
    "span",
    { class: ["card rank-tile", wild && "card-wild"], "aria-hidden": true },
    face,
    (wild || rank === LOW_ACE) && h("small", {}, wild ? "wild" : "low"),
  );
}

/**
 * Words for a screen reader alone.
 * @param {string} words
 */
export function spoken(words) {
  return h("span", { class: "visually-hidden" }, words);
}

/**
 * A tile with a caption: a button if it has an action, and otherwise a picture.
 * @param {object} key
 * @param {string} key.rank
 * @param {string} key.label
 * @param {string} [key.caption]
 * @param {boolean} [key.wild]
 * @param {boolean} [key.pressed]
 * @param {() => void} [key.action]
 */
export function rankKey({ rank, label, caption, wild, pressed, action }) {
  const under = caption && h("span", { class: "rank-caption", "aria-hidden": true }, caption);
  const face = [tile(rank, wild), under, spoken(label)];
  if (!action) return h("span", { class: "rank-key" }, face);
  const pressable = { type: "button", "data-key": `rank-${rank}`, "aria-pressed": pressed };
  return h("button", { class: "rank-key", ...pressable, onclick: action }, face);
}
