// Cards and players, as the board writes them.

import { initial } from "../shared/widgets/avatar.js";
import { listed, number, t, tn } from "../shared/words.js";

/** @import { Round, Seat } from "../transport/types.js" */

/** @type {Record<string, string>} */
const SUIT_SYMBOLS = { C: "♣", D: "♦", H: "♥", S: "♠" };
/** @type {Record<string, string>} */
const RANK_PLURALS = {
  2: t("2s"),
  3: t("3s"),
  4: t("4s"),
  5: t("5s"),
  6: t("6s"),
  7: t("7s"),
  8: t("8s"),
  9: t("9s"),
  10: t("10s"),
  J: t("jacks"),
  Q: t("queens"),
  K: t("kings"),
  A: t("aces"),
  JK: t("jokers"),
};

/** @param {string} card */
export const rankOf = (card) => (card === "JK" ? card : card.slice(0, -1));

/** @param {string} card */
export const suitOf = (card) => card.slice(-1);

/**
 * @param {string | null} card
 * @param {Pick<Round, "wild_ranks"> | null} round
 */
export const isWild = (card, round) =>
  card === "JK" || Boolean(card && round?.wild_ranks.includes(rankOf(card)));

/**
 * "7♥" for a card. A bare rank stays as it is.
 * @param {string} card
 */
export function cardSymbol(card) {
  if (card === "JK") return t("joker");
  const suit = SUIT_SYMBOLS[suitOf(card)];
  return suit ? rankOf(card) + suit : card;
}

/** @param {string} rank */
export const rankPlural = (rank) => RANK_PLURALS[rank];

/** @param {Pick<Round, "wild_ranks">} round */
export const wildRanks = ({ wild_ranks }) => listed(wild_ranks.map(rankPlural)) || rankPlural("JK");

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @param {number} count */
export const cardCount = (count) => tn("{count} card", "{count} cards", count);

/**
 * A short mark for each seat, all different, so that colour is never the only cue.
 * @param {Seat[]} seats
 */
export function monograms(seats) {
  const initials = seats.map((seat) => initial(seat.name));
  const pairs = seats.map(({ name }, seat) => {
    const second = name.match(/\p{L}/gu)?.[1] ?? "";
    return initials[seat] + second.toLowerCase();
  });
  /** @param {string[]} marks @param {number} seat */
  const unique = (marks, seat) => marks.indexOf(marks[seat]) === marks.lastIndexOf(marks[seat]);
  return initials.map((letter, seat) => {
    if (unique(initials, seat)) return letter;
    return unique(pairs, seat) ? pairs[seat] : `${letter}${seat + 1}`;
  });
}

/** In any order. @type {(some: unknown[], others: unknown[]) => boolean} */
export const sameCards = (some, others) => [...some].sort().join() === [...others].sort().join();

/**
 * Keys that tell twins apart: "7H.0", "7H.1".
 * @param {string[]} cards
 */
export function cardKeys(cards) {
  /** @type {Map<string, number>} */
  const seen = new Map();
  return cards.map((card) => {
    const earlier = seen.get(card) ?? 0;
    seen.set(card, earlier + 1);
    return `${card}.${earlier}`;
  });
}

/**
 * Where the wanted cards lie in a hand. A card listed once finds only one of two twins.
 * @param {string[]} wanted
 * @param {string[]} hand
 */
export function placesOf(wanted, hand) {
  const keys = cardKeys(hand);
  return cardKeys(wanted)
    .map((key) => keys.indexOf(key))
    .filter((place) => place >= 0);
}
