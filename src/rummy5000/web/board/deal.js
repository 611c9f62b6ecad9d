// The deal, set out where the melds will go: each upcard, and how many cards it brings.

import { h } from "../shared/dom.js";
import { cardElement } from "../shared/widgets/card.js";
import { isWild, rankOf, rankPlural } from "./cards.js";

/** @import { Round, Seat } from "../transport/types.js" */

/**
 * From the dealer's left, as the cards go round.
 * @param {Round} round
 */
export function dealingOrder({ upcards, dealer }) {
  return upcards.map((_, offset) => (dealer + 1 + offset) % upcards.length);
}

/**
 * @param {Round} round
 * @param {Seat[]} seats
 * @param {boolean} plain
 */
export function dealPicture(round, seats, plain) {
  /** @param {string} card @param {string} caption @param {number} seat */
  const upcard = (card, caption, seat) =>
    h(
      "li",
      { class: `upcard seat-${seat}`, "data-seat": seat },
      cardElement(card, { wild: isWild(card, round), small: plain }),
      h("span", { class: "upcard-name" }, seats[seat].name),
      h("b", {}, caption),
    );
  const wildCard = round.extra_card ?? round.upcards[round.dealer].card;
  const wilds = wildCard === "JK" ? "no rank" : rankPlural(rankOf(wildCard));
  const source = round.extra_card ? "the dealer’s extra card" : "the dealer’s";
  return [
    h(
      "ul",
      { class: "upcards plain-list", "aria-label": "Upcards" },
      dealingOrder(round).map((seat) => {
        const { card, count } = round.upcards[seat];
        return upcard(card, plain ? `+${count}` : `${count} more`, seat);
      }),
      round.extra_card && upcard(round.extra_card, "extra", round.dealer),
    ),
    h("p", {}, `Each upcard brings that many more cards, and ${source} makes ${wilds} wild.`),
  ];
}
