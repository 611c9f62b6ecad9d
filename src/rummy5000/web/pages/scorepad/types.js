// What the page adds to the server's types: changes before they have ids, and unsaved rounds.

/** @import { Line, Redo, State, Step, Undo } from "./view.js" */

/**
 * @template Some
 * @typedef {Some extends unknown ? Omit<Some, "id"> : never} WithoutId
 */

/**
 * @typedef {Edit | Undo | Redo} Change
 * @typedef {WithoutId<Change>} Intent
 * @typedef {Step["edit"]} Edit
 * @typedef {Line["entry"]} Entry
 * @typedef {Entry["wild"]} Wild
 *
 * @typedef {Omit<Line, "scores"> & { scores: number[] | null, unsent?: boolean }} Round
 *   Tapped cards have no scores until the server has added them up.
 * @typedef {Omit<State, "rounds" | "done"> & {
 *   rounds: Round[], done: (Step & { rounds?: Round[] })[] }} Pad
 *   A step that is not saved yet also has the rounds that it replaced.
 */

export {};
