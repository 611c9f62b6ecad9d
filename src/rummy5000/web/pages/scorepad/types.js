// What scorepad/view.py sends, and scorepad/changes.py takes.

/**
 * @typedef {object} Totals
 * @property {"totals"} kind
 * @property {number | null} dealer
 * @property {string | null} wild
 * @property {number[]} scores
 * @property {boolean} insisted
 *
 * @typedef {object} Tapped
 * @property {"cards"} kind
 * @property {number | null} dealer
 * @property {string | null} wild
 * @property {string[][]} melded
 * @property {string[][]} left
 * @property {number | null} went_out
 * @property {boolean} insisted
 *
 * @typedef {Totals | Tapped} Entry
 *
 * @typedef {{ type: "add", entry: Entry }
 *   | { type: "correct", round: string, entry: Entry }
 *   | { type: "remove", round: string }
 *   | { type: "deal", after: string | null, dealer: number, wild: string | null }
 *   | { type: "rename", names: string[] }
 *   | { type: "rules", rules: Record<string, unknown> }
 *   | { type: "finish" }
 *   | { type: "undo" | "redo", change: string }} Wish
 * @typedef {Wish & { id: string }} Change
 *
 * @typedef {object} Round
 * @property {string} id
 * @property {Entry} entry
 * @property {number[] | null} scores Null for tapped cards that the server has yet to add up.
 * @property {string[]} queries
 * @property {boolean} [unsent]
 *
 * @typedef {{ rank: string, brings: number, wilds: string[], values: Record<string, number> }} Upcard
 * @typedef {{ change: string, type: Wish["type"] }} Offer An edit to undo or redo.
 *
 * @typedef {object} Pad
 * @property {number} version
 * @property {string[]} latest The ids of the last few changes.
 * @property {string[]} names
 * @property {Rules} rules
 * @property {{ next_dealers: number[], upcards: Upcard[] }} crib
 * @property {number[] | null} start
 * @property {Round[]} rounds
 * @property {number} dealer
 * @property {string | null} wild
 * @property {{ seat: number, after: number } | null} win
 * @property {boolean} over
 * @property {boolean} playing_on The target is reached, but the lead is shared.
 * @property {Offer | null} undo
 * @property {Offer | null} redo
 *
 * @typedef {object} Rules
 * @property {string} title
 * @property {string} link
 * @property {Record<string, unknown>} changes
 * @property {number} target
 * @property {"upcard" | "extra_card"} wild_from
 *
 * @typedef {{ melded: number, bonus: number, penalty: number, score: number }} Sum
 * @typedef {{ scores: number[], sums: Sum[], queries: string[] }} Trial
 */

export {};
