// The game under study, as its page describes it.

import { find } from "../../shared/dom.js";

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
