// All that the table's page knows of where its table runs.

/** @import { Message } from "./types.js" */

/**
 * @typedef {"open" | "lost" | "missing" | "removed"} Status The last two are final.
 *
 * @typedef {object} Listener Never called before `connect` has returned.
 * @property {(message: Message) => void} onMessage A full state first, then whatever is no answer.
 * @property {(status: Status) => void} onStatus
 *
 * @typedef {object} Transport
 * @property {(command: Message) => Promise<Message>} send Adds an id, and has the command applied
 *   once. Resolves to its `ok`, `refused` or `answer`, after any state that it brought about.
 *
 * @typedef {(tableId: string, listener: Listener) => Transport} Connect
 */

export { connect } from "./connection.js";
