// A playing card on the page. shared/parts.html builds the same markup on the server.

import { h, svg } from "../dom.js";
import { t } from "../words.js";

const DECK = document.documentElement.dataset.cards;

/** @type {Record<string, string>} */
const RANK_NAMES = { A: t("ace"), J: t("jack"), Q: t("queen"), K: t("king"), JK: t("joker") };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: t("clubs"), D: t("diamonds"), H: t("hearts"), S: t("spades") };

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/**
 * Screen readers say "7♥" as "7 black heart suit".
 * @param {string} text
 */
export const aloud = (text) =>
  text.replace(/(\w+)([♣♦♥♠])/g, (_, rank, suit) => cardName(rank + "CDHS"["♣♦♥♠".indexOf(suit)]));

/**
 * "7 of hearts", or "7 of hearts, wild".
 * @param {string} card
 */
export function cardName(card, wild = false) {
  const parts = { rank: rankName(card.slice(0, -1)), suit: SUIT_NAMES[card.slice(-1)] };
  const name = card === "JK" ? t("joker") : t("{rank} of {suit}", parts);
  return wild ? t("{card}, wild", { card: name }) : name;
}

/**
 * @param {string | null} card "7H", "10S" or "JK"; null lies face down.
 * @param {object} [options]
 * @param {boolean} [options.wild] Wears the wild badge.
 * @param {boolean} [options.small] A plainer face with a larger index, for widths under 48 px.
 * @param {boolean} [options.bare] A small face shows only its index, to leave room for a label.
 * @param {boolean} [options.decorative] Hidden from screen readers, as inside a named button.
 */
export function cardElement(
  card,
  { wild = false, small = false, bare = false, decorative = false } = {},
) {
  const face = small ? (bare ? "bare" : "small") : "card";
  /** @param {string} id */
  const layer = (id) => svg("use", { href: `${DECK}#${face}-${id}` });
  const label = card ? cardName(card, wild) : t("face-down card");
  const named = decorative ? { "aria-hidden": true } : { role: "img", "aria-label": label };
  const look = ["card", small && "card-small", wild && "card-wild"];
  const layers = [layer(card ?? "back"), wild && face !== "bare" && layer("wild")];
  const picture = svg("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, layers);
  return h("span", { class: look, "data-card": card ?? "back", ...named }, picture);
}
