// A position while it is being entered, and its text, which the server reads and a link holds.

/** @import { Changes } from "../../rules/editor/server.js" */
/** @import { Position } from "./types.js" */

/**
 * @typedef {{ card: string, as?: string, owner?: number }} Placed
 * @typedef {{ size: number, cards: Placed[], total: number | null }} Player
 *
 * @typedef {object} Draft
 * @property {string | null} wild A rank, or "JK".
 * @property {Player[]} seats The first is to move, and holds just its `cards`.
 * @property {Placed[]} pile
 * @property {Placed[][]} melds
 * @property {boolean} drawn
 * @property {Changes} rules
 * @property {number} round
 */

export const newPlayer = () => ({ size: 7, cards: [], total: null });

/** @returns {Draft} */
export function emptyDraft() {
  const seats = [newPlayer(), newPlayer()];
  return { wild: null, seats, pile: [], melds: [], drawn: false, rules: {}, round: 1 };
}

/** @param {Position} position @returns {Draft} */
export function draftOf(position) {
  /** @param {(string | null)[]} cards */
  const placed = (cards) => cards.flatMap((card) => (card ? [{ card }] : []));
  return {
    wild: position.wild_ranks[0] ?? "JK",
    seats: position.cards.map((size, seat) => ({
      size,
      cards: placed(seat ? position.known[seat] : position.hand),
      total: position.totals?.[seat] ?? null,
    })),
    pile: placed(position.pile),
    melds: position.melds.map(({ cards }) => cards.map((card) => ({ ...card }))),
    drawn: position.phase === "play",
    rules: position.rules,
    round: position.round,
  };
}

/** @param {Draft} draft */
export function textOf({ wild, seats, pile, melds, drawn, rules, round }) {
  /** @param {Placed} placed */
  const word = ({ card, as, owner }) =>
    card + (as ? `=${as}` : "") + (owner === undefined ? "" : `@${owner}`);
  /** @param {Placed[]} cards */
  const named = (cards) => cards.map(word).join(" ");
  const changes = Object.entries(rules).map(([key, value]) => `${key}=${value}`);
  return [
    wild && `wild: ${wild}`,
    `pile: ${named(pile)}`,
    ...melds.map((cards, index) => `m${index + 1}: ${named(cards)}`),
    ...seats.map(
      ({ size, cards }, seat) => `seat ${seat}: ${seat ? `${size} in hand ` : ""}${named(cards)}`,
    ),
    changes.length > 0 && `rules: ${changes.join(" ")}`,
    seats.some(({ total }) => total !== null) &&
      `totals: ${seats.map(({ total }) => total ?? 0).join(" ")}`,
    round > 1 && `round: ${round}`,
    `seat 0 to move: ${drawn ? "play" : "pickup"}`,
  ]
    .flatMap((line) => (line ? [line.trim()] : []))
    .join("\n");
}
