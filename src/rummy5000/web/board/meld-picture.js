// One meld, with who scores each card and what each wild stands for.

import { h, setLengths } from "../shared/dom.js";
import { cardElement, cardName } from "../shared/widgets/card.js";
import { t } from "../shared/words.js";
import { cardSymbol, monograms, rankOf, rankPlural, sum } from "./cards.js";
import { ASPECT, INDEX, TRIMMED } from "./layout.js";

/** @import { Meld, Seat, TableCard } from "../transport/types.js" */

/**
 * @typedef {object} Cut How a meld's cards are drawn.
 * @property {number} cardWidth
 * @property {boolean} plain
 * @property {boolean} [trimmed] Each card is cut down to its index, as on a crowded table.
 */

/** @param {Cut} cut */
const ribbonHeight = ({ cardWidth }) => Math.max(12, Math.round(cardWidth * 0.24));

/** @param {Cut} cut */
const cardHeight = ({ cardWidth, trimmed }) => Math.round(cardWidth * (trimmed ? TRIMMED : ASPECT));

/** @param {Cut} cut */
export const pictureHeight = (cut) => cardHeight(cut) + 1 + ribbonHeight(cut);

/** @param {Meld} meld @param {Cut} cut */
export const pictureWidth = (meld, cut) => sum(strips(meld, cut));

/**
 * A meld's cards, over a ribbon that names whoever scores them.
 * @param {Meld} meld
 * @param {Seat[]} seats
 * @param {Cut} cut
 */
export function meldPicture(meld, seats, cut) {
  const { cardWidth, plain, trimmed } = cut;
  const widths = strips(meld, cut);
  const marks = monograms(seats);
  const ribbon = ribbonHeight(cut);
  const cards = meld.cards.map(({ card, as }, place) => {
    const wild = Boolean(as);
    return h(
      "span",
      { class: "meld-card", "--strip": `${widths[place]}px`, "data-wild": wild },
      cardElement(card, { wild, small: plain, bare: wild || trimmed, decorative: true }),
      as && plain && h("span", { class: "wild-badge disc" }, "W"),
      as && h("span", { class: "meld-as" }, `=${cardSymbol(as)}`),
    );
  });
  const ribbons = stretches(meld.cards).map(({ owner, from, to }) => {
    const width = sum(widths.slice(from, to));
    const { name } = seats[owner];
    const words = (name.length + 1) * ribbon * 0.5 < width ? name : marks[owner];
    return h("span", { class: `seat-${owner}`, "--strip": `${width}px` }, words);
  });
  const picture = h(
    "span",
    { class: "meld-picture", "data-trimmed": trimmed, "aria-hidden": true },
    h("span", { class: "meld-cards" }, cards),
    h("span", { class: "meld-owners" }, ribbons),
  );
  setLengths(picture, { "card-width": cardWidth, "card-height": cardHeight(cut), ribbon });
  return picture;
}

/**
 * "Run: 4 of hearts, 7 of spades as 5 of hearts (Zoë); 6 of hearts (Max)"
 * @param {Meld} meld
 * @param {Seat[]} seats
 */
export function describeMeld(meld, seats) {
  /** @param {TableCard} laid */
  const name = ({ card, as }) =>
    as && meld.kind === "run"
      ? t("{card} as {other}", { card: cardName(card), other: cardName(as) })
      : cardName(card, Boolean(as));
  const parts = stretches(meld.cards).map(
    ({ owner, from, to }) =>
      `${meld.cards.slice(from, to).map(name).join(", ")} (${seats[owner].name})`,
  );
  const [first] = meld.cards;
  const cards = parts.join("; ");
  return meld.kind === "run"
    ? t("Run: {cards}", { cards })
    : t("Set of {ranks}: {cards}", { ranks: rankPlural(first.as ?? rankOf(first.card)), cards });
}

/**
 * How much of each card shows. A wild shows more, to make room for what it stands for.
 * @param {Meld} meld
 * @param {Cut} cut
 */
function strips({ cards }, { cardWidth, plain, trimmed }) {
  const index = cardWidth * (plain ? INDEX.plain : INDEX.full);
  return cards.map(({ as }, place) => {
    // On a trimmed card the label lies beside the index, and is as long as "=10♣" at most.
    if (as && trimmed)
      return Math.round(index + Math.max(cardWidth * 0.19, 6.4) * (as.length + 1.3));
    if (as) return Math.round(plain || place === cards.length - 1 ? cardWidth : cardWidth * 0.6);
    return Math.round(place === cards.length - 1 && !trimmed ? cardWidth : index);
  });
}

/**
 * Neighbouring cards that score for one player.
 * @param {TableCard[]} cards
 */
function stretches(cards) {
  /** @type {{ owner: number, from: number, to: number }[]} */
  const found = [];
  cards.forEach(({ owner }, place) => {
    const last = found.at(-1);
    if (last?.owner === owner) last.to = place + 1;
    else found.push({ owner, from: place, to: place + 1 });
  });
  return found;
}
