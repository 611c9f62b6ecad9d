// Ranks in words and as tiles. Suits never change a score, so nobody is asked for one.

import { rankPlural } from "../../../board/cards.js";
import { h, spoken, unspoken } from "../../../shared/dom.js";
import { rankName as plainName } from "../../../shared/widgets/card.js";
import { bareButton } from "../../../shared/widgets/controls.js";
import { capitalised, listed, t, tc } from "../../../shared/words.js";

/** @import { Pad } from "../types.js" */
/** @import { Upcard } from "../view.js" */

export const LOW_ACE = "low-A";

/** @param {string} rank */
export const rankName = (rank) => (rank === LOW_ACE ? t("low ace") : plainName(rank));

/** @param {Pad} pad @param {string | null} rank */
export const upcardOf = (pad, rank) => pad.crib.upcards.find((upcard) => upcard.rank === rank);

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
  if (!wilds.length) return t("Only jokers are wild");
  return capitalised(t("{ranks} are wild", { ranks: listed(wilds.map(rankPlural)) }));
}

/**
 * @param {string} rank
 * @param {boolean} [wild]
 */
export function tile(rank, wild = false) {
  const face = { JK: "Jk", [LOW_ACE]: "A" }[rank] ?? rank;
  const word = wild ? tc("on a small card", "wild") : tc("on a small card", "low");
  const look = { class: ["card rank-tile", wild && "card-wild"], "aria-hidden": true };
  return h("span", look, face, (wild || rank === LOW_ACE) && h("small", {}, word));
}

/**
 * A short form for the eye, and a fuller one for a screen reader.
 * @param {string} short
 * @param {string} words
 */
export function shownAs(short, words) {
  return [unspoken(short), spoken(words)];
}

/**
 * A tile with a caption: a button if it has an action, and otherwise a picture.
 * @param {object} key
 * @param {string} key.rank
 * @param {string} key.label
 * @param {string} [key.caption]
 * @param {boolean} [key.wild]
 * @param {boolean} [key.pressed]
 * @param {false | (() => void)} [key.action]
 */
export function rankKey({ rank, label, caption, wild, pressed, action }) {
  const under = caption && h("span", { class: "rank-caption fine", "aria-hidden": true }, caption);
  const face = [tile(rank, wild), under, spoken(label)];
  if (!action) return h("span", { class: "rank-key column" }, face);
  const look = { class: "rank-key column", "aria-pressed": pressed };
  return bareButton(`rank-${rank}`, { ...look, onclick: action }, face);
}
