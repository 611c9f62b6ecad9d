// What learn/analysis/board.py says of a position. Seat 0 is the one to move.

/** @import { Meld } from "../../../transport/types.js" */
/** @import { Changes } from "../../rules/editor/server.js" */

/**
 * @typedef {object} Frame The table at one moment.
 * @property {(string | null)[]} hand Null is a card that is drawn, and so is not known.
 * @property {string[]} pile
 * @property {Meld[]} melds
 * @property {number} stock
 * @property {number[]} cards
 * @property {number[]} points
 *
 * @typedef {Frame & { wild_ranks: string[], phase: string, known: string[][],
 *   totals: number[] | null, rules: Changes, round: number }} Position
 *
 * @typedef {{ text: string, cards: string[], melds: number[], depth: number | null,
 *   stock: boolean }} Pointed
 * @typedef {Pointed & { own: boolean, frame: Frame }} Step
 *
 * @typedef {object} Option
 * @property {string} key
 * @property {Step[]} steps
 * @property {number} value
 * @property {number} margin
 * @property {number} cost
 * @property {boolean} close
 * @property {number} goes_out
 * @property {number | null} wins
 * @property {string | null} reason Why the player's own move is worse than the best.
 *
 * @typedef {object} Analysis
 * @property {Position} position
 * @property {Option[]} options
 * @property {(Pointed & { move: string })[]} next The moves that may follow the player's own.
 * @property {Record<string, number>} unseen
 * @property {string[]} helpful
 * @property {string} odds
 * @property {Record<string, number>} risks
 *
 * @typedef {{ detail?: string, card?: string | null, meld?: number, readings?: string[] }} Fault
 */

export {};
