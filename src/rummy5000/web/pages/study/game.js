// The game under study, as its page describes it, and what the server says of it.

import { find, h } from "../../shared/dom.js";
import { ask } from "../../shared/widgets/ask.js";
import { follow } from "../../transport/stream.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Hint } from "../../board/board.js" */
/** @import { Meld, Position, Round, Seat, TableEvent } from "../../transport/types.js" */

/**
 * @typedef {object} Game
 * @property {string} link The start of its pages' addresses.
 * @property {string} back
 * @property {Seat[]} seats
 * @property {number | null} you The visitor's seat, at a table.
 * @property {number | null} reader The seat that is spoken of as "you".
 * @property {number} seat The one that the address asks for.
 * @property {number | null} round Likewise.
 * @property {number} rounds
 * @property {number} target
 * @property {number[][]} chances Of winning, by seat: before the first round, and after each.
 * @property {boolean} decided Whether the rounds under review were won or lost, on their scores alone.
 *
 * @typedef {object} Frame
 * @property {TableEvent & { public?: string }} event The move that led here.
 * @property {Position} board
 * @property {Meld[]} melds
 * @property {string[][]} hands
 *
 * @typedef {{ round: Round, totals: number[], scores: number[] | null, frames: Frame[] }} Film
 *
 * @typedef {object} Mistake
 * @property {number} round
 * @property {number} seat
 * @property {number} at The moves of the round before it.
 * @property {number} cost
 * @property {string} title
 * @property {string} reason
 * @property {string} played
 * @property {string} better
 * @property {Required<Hint>} hint
 * @property {string[]} hand
 * @property {string[]} pile
 * @property {Meld[]} melds
 * @property {string[]} wild_ranks
 *
 * @typedef {object} Findings Of one seat in one round.
 * @property {number} round
 * @property {number} seat
 * @property {number} decisions
 * @property {number} sound
 * @property {number} lead Over the others' average score.
 * @property {number} luck The part of that lead which the cards gave.
 * @property {Mistake[]} mistakes
 */

/** @type {Game} */
export const game = JSON.parse(find("[data-game]").dataset.game ?? "");

/**
 * @param {string} page
 * @param {Record<string, string | number | null>} query Nulls are left out.
 */
export function address(page, query) {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value === null ? [] : [[key, String(value)]],
  );
  return `${game.link}/${page}?${new URLSearchParams(pairs)}`;
}

/** A film holds every position of its round, which takes time over a poor line. */
const FILM_MS = 60_000;

/**
 * @param {number} round
 * @returns {Promise<Film>}
 */
export function fetchFilm(round) {
  return ask(`${game.link}/rounds/${round}`, { patience: FILM_MS });
}

/**
 * @param {{ round: number | null, seat: number, alone?: 1 }} query
 * @param {(findings: Findings) => void} onFound
 * @param {(trouble: string | null) => void} [onEnd]
 * @returns {() => void} Stops it.
 */
export function followReview(query, onFound, onEnd) {
  return follow(address("findings", query), onFound, onEnd);
}

/**
 * A form that opens a table at the position after so many moves.
 * @param {number} round
 * @param {number} move
 * @param {Child} button
 */
export function againForm(round, move, button) {
  return h(
    "form",
    { method: "post", action: `${game.link}/again` },
    h("input", { type: "hidden", name: "round", value: round }),
    h("input", { type: "hidden", name: "move", value: move }),
    button,
  );
}
