// The transport to a table. It sends each command until it is answered: the table applies an id
// once, so a move made as the line drops is neither lost nor doubled.

import { DOUBT_MS, openSocket } from "./socket.js";

/** @import { Message } from "./types.js" */
/** @typedef {"open" | "lost" | "missing" | "removed"} Status The last two are final. */

const SAVE_AGAIN_MS = 1500;

/** @type {Record<number, Status>} */
const FINAL_CLOSES = { 4404: "missing", 4403: "removed" };

/**
 * @param {string} tableId
 * @param {(message: Message) => void} onMessage A full state first, then whatever is no answer.
 * @param {(status: Status) => void} onStatus
 * @returns {(command: Message) => Promise<Message>} Sends a command, and resolves to its `ok`,
 *   `refused` or `answer`, after any state that it brought about.
 */
export function connect(tableId, onMessage, onStatus) {
  /** @type {Map<string, { command: Message, settle: (answer: Message) => void }>} */
  const unanswered = new Map();
  // Ids must differ from those of other tabs, and of this one before a reload.
  const prefix = crypto.getRandomValues(new Uint32Array(2)).join("-");
  let sent = 0;

  const socket = openSocket(`/t/${tableId}/ws`, {
    ping: { type: "ping" },
    onMessage: receive,
    onOpen() {
      for (const { command } of unanswered.values()) socket.send(command);
    },
    onLost(code = 0) {
      if (code in FINAL_CLOSES) socket.close();
      onStatus(FINAL_CLOSES[code] ?? "lost");
    },
  });

  /** @param {Message} message */
  function receive(message) {
    if (message.type === "ping") return socket.send({ type: "pong" });
    if (message.type === "state" && message.full) onStatus("open");
    const waiting = unanswered.get(message.id);
    if (!waiting) return onMessage(message);
    if (message.code === "not_saved") {
      onMessage(message);
      setTimeout(() => socket.send(waiting.command), SAVE_AGAIN_MS);
    } else {
      unanswered.delete(message.id);
      waiting.settle(message);
    }
  }

  return (unnamed) => {
    const command = { ...unnamed, id: `${prefix}-${sent++}` };
    return new Promise((settle) => {
      unanswered.set(command.id, { command, settle });
      socket.send(command);
      // An answer may be slow in coming, so it is the ping that tests the line.
      setTimeout(() => unanswered.has(command.id) && socket.doubt(), DOUBT_MS / 2);
    });
  };
}
