// The deal, set out where the melds will go: each upcard, and how many cards it brings.

import { changed, fill, flag, h, setLengths } from "../shared/dom.js";
import { cardElement } from "../shared/widgets/card.js";
import { t, tc } from "../shared/words.js";
import { isWild, rankOf, rankPlural } from "./cards.js";
import { ASPECT } from "./layout.js";

/** @import { Scene } from "./board.js" */
/** @import { Sizes } from "./layout.js" */
/** @import { Round, Seat } from "../transport/types.js" */

/** The heights of an upcard's two captions, and of the sentence under them all. */
const CAPTIONS = 44;
const SENTENCE = 56;

/**
 * From the dealer's left, as the cards go round.
 * @param {Round} round
 */
export function dealingOrder({ upcards, dealer }) {
  return upcards.map((_, offset) => (dealer + 1 + offset) % upcards.length);
}

/**
 * In one row or two, whichever shows the cards larger. The sentence goes before they would be cut.
 * @param {HTMLElement} element
 * @param {Scene} scene
 * @param {Sizes} sizes
 */
export function drawDeal(element, scene, { largest, smallest, plainUnder }) {
  const { round, seats, melds, explainsDeal } = scene;
  element.hidden = !round?.upcards.length || melds.length > 0;
  if (!round || element.hidden) return;
  const count = round.upcards.length + (round.extra_card ? 1 : 0);
  const { clientWidth, clientHeight } = element;
  const terse = !explainsDeal || clientHeight < smallest * ASPECT + CAPTIONS + SENTENCE;
  /** @param {number} rows */
  const column = (rows) => (clientWidth - 8) / Math.ceil(count / rows);
  /** @param {number} rows */
  const widest = (rows) =>
    Math.min(
      column(rows) - 6,
      ((clientHeight - (terse ? 0 : SENTENCE)) / rows - CAPTIONS) / ASPECT,
      largest * 1.25,
    );
  const rows = widest(2) > widest(1) + 8 ? 2 : 1;
  const cardWidth = Math.floor(Math.max(widest(rows), smallest));
  setLengths(element, { "card-width": cardWidth, column: Math.min(column(rows), cardWidth + 24) });
  element.style.setProperty("--columns", String(Math.ceil(count / rows)));
  flag(element, { terse });
  const plain = cardWidth < plainUnder;
  const names = seats.map((seat) => seat.name);
  if (changed(element, round, names, plain)) fill(element, dealPicture(round, seats, plain));
}

/**
 * @param {Round} round
 * @param {Seat[]} seats
 * @param {boolean} plain
 */
function dealPicture(round, seats, plain) {
  /** @param {string} card @param {string} caption @param {number} seat */
  const upcard = (card, caption, seat) =>
    h(
      "li",
      { class: `upcard column seat-${seat}`, "data-seat": seat },
      cardElement(card, { wild: isWild(card, round), small: plain }),
      h("span", { class: "upcard-name clip" }, seats[seat].name),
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
