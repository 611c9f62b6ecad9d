// The position on the table, at one step of a turn. Its cards can be tapped to try a move.

import { cardCount, isWild, placesOf, wildRanks } from "../../../board/cards.js";
import { h } from "../../../shared/dom.js";
import { cardElement, cardName } from "../../../shared/widgets/card.js";
import { t, tn } from "../../../shared/words.js";
import { meldsZone, zone } from "../position.js";
import { cardButton, percent, seatName } from "./parts.js";

/** @import { Seat } from "../../../transport/types.js" */
/** @import { Analysis, Frame, Pointed } from "./types.js" */

/**
 * @typedef {object} Touch What the player may do, while the table shows where their moves stand.
 * @property {number[]} selected Places in the hand.
 * @property {(place: number) => void} select
 * @property {(move: string) => void} play
 */

/**
 * @param {Analysis} analysis
 * @param {Frame} frame
 * @param {Pointed | undefined} coming The step that follows, whose cards are marked.
 * @param {Touch | null} touch
 */
export function tableAt({ position, next, risks }, frame, coming, touch) {
  const seats = /** @type {Seat[]} */ (frame.cards.map((_, seat) => ({ name: seatName(seat) })));
  /** @param {(move: Pointed) => boolean} wanted */
  const playing = (wanted) => {
    const found = next.find(wanted);
    return touch && found
      ? { onclick: () => touch.play(found.move), "aria-label": found.text }
      : { disabled: true };
  };

  const pile = frame.pile.map((card, at) => {
    const depth = frame.pile.length - at;
    const marked = depth <= (coming?.depth ?? 0);
    return cardButton(card, isWild(card, position), {
      "data-marked": marked,
      ...playing((move) => move.depth === depth),
    });
  });
  const drawing = {
    "data-marked": Boolean(coming?.stock),
    "aria-label": t("Stock: {cards}", { cards: cardCount(frame.stock) }),
    ...playing((move) => move.stock),
  };
  const stock = cardButton(null, false, drawing, h("small", {}, frame.stock));
  const marked = placesOf(coming?.cards ?? [], /** @type {string[]} */ (frame.hand));
  const hand = frame.hand.map((card, place) => {
    if (!card) return cardElement(null, { small: true });
    const risk = frame === position && card in risks ? percent(risks[card]) : null;
    const name = cardName(card, isWild(card, position));
    const attributes = {
      "aria-label": risk ? t("{card}, risk {chance}", { card: name, chance: risk }) : name,
      "aria-pressed": Boolean(touch?.selected.includes(place)),
      "data-marked": marked.includes(place) && !touch?.selected.length,
      "data-key": `hand ${place}`,
      disabled: !touch || !next.some((move) => move.cards.includes(card)),
      onclick: () => touch?.select(place),
    };
    return cardButton(card, isWild(card, position), attributes, risk && h("small", {}, risk));
  });

  const plates = seats.map(({ name }, seat) =>
    h(
      "li",
      { class: `seat-${seat}` },
      h("b", {}, name),
      ` ${cardCount(frame.cards[seat])} · ${tn("{count} point", "{count} points", frame.points[seat])} `,
      seat > 0 && position.known[seat].map((card) => cardElement(card, { small: true })),
    ),
  );
  const wild = h("li", {}, h("b", {}, t("Wild")), " ", wildRanks(position));
  return h(
    "div",
    { class: "position stack tight felt" },
    h("ul", { class: "plain-list row position-seats" }, wild, plates),
    meldsZone(frame.melds, seats, coming?.melds ?? []),
    h("div", { class: "line position-piles snug" }, stock, zone(t("Pile"), pile)),
    zone(t("Your hand"), hand),
  );
}
