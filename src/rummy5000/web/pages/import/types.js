// What scorepad/import_preview.py answers.

/**
 * A row or a column of the sheet.
 * @typedef {object} Line
 * @property {string} address
 * @property {string | null} role
 * @property {string[]} roles Those that it can be given.
 * @property {string} choice The key under which to send another.
 */

/**
 * @typedef {object} Result
 * @property {number[] | null} start
 * @property {number[][]} rounds
 * @property {number} counted The rounds up to the win.
 * @property {number[]} totals
 * @property {number | null} winner
 * @property {boolean} over
 * @property {string | null} same_as The link to a scorepad that has this game already.
 */

/**
 * @typedef {object} Question
 * @property {string} text
 * @property {string} choice The key under which to send an answer's value.
 * @property {{ value: string, outcome: string | null }[]} answers Each with the totals it gives.
 */

/**
 * @typedef {object} Game
 * @property {number} number
 * @property {string} names_at
 * @property {boolean} running
 * @property {{ choice: string, name: string }[]} players
 * @property {Question | null} question
 * @property {string | null} fault
 * @property {string[]} queries
 * @property {Result | null} result
 * @property {Line[]} columns
 * @property {(Line & { cells: string[] })[]} rows
 */

/**
 * @typedef {object} Preview
 * @property {string[]} worksheets
 * @property {string | null} worksheet
 * @property {{ changes: import("../rules/editor/server.js").Changes, name: string } | null} rules
 * @property {Game[]} games
 * @property {string | null} fault
 */

/** @typedef {(choice: string, value: string) => unknown} Choose */

export {};
