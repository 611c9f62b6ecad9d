// What a replay shows and says at one move. From one seat, the others' cards stay hidden.

import { signed } from "../../../board/cards.js";
import { game } from "../game.js";

/** @import { Scene } from "../../../board/board.js" */
/** @import { Film, Mistake } from "../game.js" */
/** @import { Projector } from "./projector.js" */

/**
 * @param {Projector} projector
 * @param {Film} film
 * @param {Mistake} [mistake] About to be made.
 * @returns {Scene}
 */
export function sceneOf({ move, last, seat, faceUp }, film, mistake) {
  const { board, melds, hands } = film.frames[move];
  const scores = move === last ? film.scores : null;
  return {
    seat,
    seats: game.seats,
    totals: film.totals.map((total, each) => total + (scores?.[each] ?? 0)),
    target: game.target,
    round: film.round,
    board: scores ? { ...board, points: scores } : board,
    melds,
    hand: hands[seat],
    hands: faceUp || scores ? hands : undefined,
    marks: { hint: mistake?.hint },
  };
}

/**
 * The event that led to a move's frame, as the viewer could know it.
 * @param {Projector} projector
 * @param {Film} film
 * @param {number} move
 */
export function eventAt({ seat, faceUp }, film, move) {
  const { event } = film.frames[move];
  const secret = event.kind === "draw" && !faceUp && event.seat !== seat;
  return secret ? { ...event, cards: [], text: event.public ?? "" } : event;
}

/** @param {Projector} projector @param {number} move */
export function told(projector, move) {
  return projector.film ? eventAt(projector, projector.film, move).text : "";
}

/** @param {number[]} scores */
export function scoreLine(scores) {
  return game.seats.map(({ name }, seat) => `${name} ${signed(scores[seat])}`).join(", ");
}
