// What the board says of a scene: the round's facts, the duties, and each card's name and marks.

import { h } from "../shared/dom.js";
import { cardName } from "../shared/widgets/card.js";
import { listed, t, tc, tn, withElements } from "../shared/words.js";
import { cardSymbol, isWild, placesOf, wildRanks } from "./cards.js";

/** @import { Scene } from "./board.js" */

/** @param {Scene} scene */
export function facts({ round, target, rounds = 0, isRace = true }) {
  if (!round) return [];
  const { number } = round;
  const title =
    number <= rounds
      ? t("Round {number} of {rounds}", { number, rounds })
      : t("Round {number}", { number });
  const ranks = h("b", {}, wildRanks(round));
  const race = isRace && t("Playing to {target}", { target });
  const badge = h("span", { class: "wild-badge disc", "aria-hidden": true }, "W");
  const wild = h("span", {}, withElements(t("{ranks} wild"), { ranks }));
  return [
    h("p", { class: "facts-round" }, h("b", {}, title), " ", race),
    h("p", { class: "facts-wild line" }, badge, wild),
  ];
}

/**
 * What binds the player to move.
 * @param {Scene} scene
 */
export function duties({ board, round, seats, seat }) {
  if (!board || board.turn === null) return [];
  const owed = board.debts.filter((card) => !isWild(card, round)).map(cardSymbol);
  const wilds = board.debts.length - owed.length;
  if (wilds > 0) owed.push(wilds === 1 ? t("a wild") : tn("{count} wild", "{count} wilds", wilds));
  const values = { name: seats[board.turn].name, cards: listed(owed) };
  const debt =
    board.turn === seat
      ? t("You must meld {cards}", values)
      : t("{name} must meld {cards}", values);
  return [
    owed.length > 0 && debt,
    board.stalled && t("Stalled: even a lone top card must be melded"),
  ].map((duty) => duty && h("span", {}, duty));
}

/**
 * @param {number | undefined} count
 * @param {boolean} low
 */
export function stockName(count, low) {
  if (count === undefined) return t("Stock");
  return low
    ? tn("Stock, {count} card, low", "Stock, {count} cards, low", count)
    : tn("Stock, {count} card", "Stock, {count} cards", count);
}

/**
 * @param {string} card
 * @param {number} depth
 * @param {boolean} [takeable]
 */
function discardName(card, depth, takeable) {
  if (depth === 1) {
    return takeable
      ? t("Top of the pile: {card}, may be taken", { card })
      : t("Top of the pile: {card}", { card });
  }
  return takeable
    ? t("{depth} deep: {card}, may be taken", { depth, card })
    : t("{depth} deep: {card}", { depth, card });
}

/** @param {Scene} scene */
export function pileCards({ board, round, marks = {} }) {
  const pile = board?.pile ?? [];
  return pile.map((card, place) => {
    const depth = pile.length - place;
    const wild = isWild(card, round);
    const takeable = marks.takes?.includes(depth);
    return {
      card,
      wild,
      label: discardName(cardName(card, wild), depth, takeable),
      pressed: depth <= (marks.depth ?? 0),
      flags: {
        playable: takeable,
        called: marks.call && depth === 1,
        hint: depth <= (marks.hint?.depth ?? 0),
      },
    };
  });
}

/** @param {Scene} scene */
export function handCards({ hand, round, board, seat, marks = {} }) {
  if (!hand) return [];
  const owed = placesOf(board?.turn === seat ? board.debts : [], hand);
  const hinted = placesOf(marks.hint?.cards ?? [], hand);
  return hand.map((card, place) => {
    const wild = isWild(card, round);
    const debt = owed.includes(place);
    const fresh = !debt && marks.fresh?.includes(place);
    const group = marks.groups?.find((places) => places.includes(place));
    const playable = marks.playable?.includes(place);
    return {
      card,
      wild,
      label: cardName(card, wild),
      pressed: Boolean(marks.selected?.includes(place)),
      tag: debt ? t("Meld") : fresh ? tc("a card", "New") : undefined,
      note: playable ? t("Can be played") : undefined,
      flags: {
        debt,
        fresh,
        playable,
        grouped: group,
        joined: group?.includes(place + 1),
        hint: hinted.includes(place),
      },
    };
  });
}
