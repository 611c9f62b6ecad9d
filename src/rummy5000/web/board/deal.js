// The deal, set out where the melds will go: each upcard, and how many cards it brings.

import { h } from "../shared/dom.js";
import { cardElement } from "../shared/widgets/card.js";
import { t, tc } from "../shared/words.js";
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
  return [
    h(
      "ul",
      { class: "upcards plain-list", "aria-label": t("Upcards") },
      dealingOrder(round).map((seat) => {
        const { card, count } = round.upcards[seat];
        return upcard(card, plain ? `+${count}` : t("{count} more", { count }), seat);
      }),
      round.extra_card && upcard(round.extra_card, tc("a card", "extra"), round.dealer),
    ),
    h("p", {}, explanation(round)),
  ];
}

/** @param {Round} round */
function explanation({ extra_card, upcards, dealer }) {
  const card = extra_card ?? upcards[dealer].card;
  if (card === "JK")
    return t("Each upcard brings that many more cards. A joker makes no rank wild.");
  const ranks = rankPlural(rankOf(card));
  return extra_card
    ? t(
        "Each upcard brings that many more cards, and the dealer’s extra card makes {ranks} wild.",
        { ranks },
      )
    : t("Each upcard brings that many more cards, and the dealer’s makes {ranks} wild.", { ranks });
}
