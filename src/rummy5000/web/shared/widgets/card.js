// A playing card on the page. shared/parts.html builds the same markup on the server.

import { h, svg } from "../dom.js";

const DECK = document.documentElement.dataset.cards;

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "ace", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/**
 * "7 of hearts", or "7 of hearts, wild".
 * @param {string} card
 */
export function cardName(card, wild = false) {
  const rank = card.slice(0, -1);
  const name =
    card === "JK" ? "joker" : `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[card.slice(-1)]}`;
  return wild ? `${name}, wild` : name;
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
  const label = card ? cardName(card, wild) : "face-down card";
  return h(
    "span",
    {
      class: ["card", small && "card-small", wild && "card-wild"],
      "data-card": card ?? "back",
      ...(decorative ? { "aria-hidden": true } : { role: "img", "aria-label": label }),
    },
    svg(
      "svg",
      { viewBox: "0 0 100 140", "aria-hidden": true },
      layer(card ?? "back"),
      wild && face !== "bare" && layer("wild"),
    ),
  );
}
