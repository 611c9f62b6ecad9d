// The one table that this page shows: its state, its board, and the line to wherever it runs.

import { Board } from "../../board/board.js";
import { find, h } from "../../shared/dom.js";
import { settleAfter } from "../../shared/settled.js";
import { redraw } from "../../shared/widgets/controls.js";
import { connect } from "../../transport/connection.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Message, State, TableEvent } from "../../transport/types.js" */

export const id = find(".table-page").dataset.table ?? "";
export const board = new Board(find(".board"));
/** Always the latest. No part of the page runs before the first has come. */
export let state = /** @type {State} */ ({});

/** Elements that a feature may add to, besides the board's own. */
export const slots = {
  /** The whole screen, before the first deal. */
  lobby: find(".lobby-slot"),
  /** A stack that floats over the table and the score sheet. */
  notices: find(".notices"),
  /** Over the hand, while a shared device has it covered. */
  cover: h("div", { class: "cover-slot" }),
  /** Above the rows of the score sheet, which fill a phone. */
  verdict: h("div"),
  /** Under those rows. */
  score: h("div", { class: "centred" }),
  /** The score sheet's foot. Anything here replaces "Next round". */
  next: h("div", { class: "next-slot" }),
};

/** @type {Set<(events: TableEvent[]) => void>} */
const subscribers = new Set();
/** @type {[string, (message: Message) => void][]} */
const listeners = [];
const transmit = connect(id, receive, (status) => receive({ type: "status", status }));
let clockOffset = 0;

/** The part of a board's scene that holds all game. */
export function gameFacts() {
  const { you, seats, rules } = state;
  return { seat: you.seat, seats, target: rules.target, rounds: Number(rules.changes.rounds ?? 0) };
}

/** The table's clock. */
export const now = () => Date.now() + clockOffset;

/** @type {(type: string, listener: (message: Message) => void) => void} */
export const listen = (type, listener) => listeners.push([type, listener]);

/** @param {(events: TableEvent[]) => void} subscriber Runs after each state is drawn. */
export const subscribe = (subscriber) => subscribers.add(subscriber);

/** @param {TableEvent[]} events What has happened since they were last told. */
export function tellSubscribers(events) {
  for (const subscriber of subscribers) subscriber(events);
}

/**
 * Fill an element now, and after each state for as long as it stays on the page.
 * @param {HTMLElement} element
 * @param {() => Child} build
 */
export function live(element, build) {
  const draw = () => (element.isConnected ? redraw(element, build()) : subscribers.delete(draw));
  redraw(element, build());
  subscribe(draw);
  return element;
}

/** A command is sent until it is answered, and a refusal is shown. @param {Message} command */
export async function send(command) {
  const answer = await sendQuietly(command);
  receive(answer);
  return answer;
}

/** @param {Message} command */
export const sendQuietly = (command) => settleAfter(transmit(command));

/** @param {Message} message */
function receive(message) {
  if (message.type === "state") {
    state = { ...state, ...message.state };
    clockOffset = message.now - Date.now();
  }
  for (const [type, listener] of listeners) {
    if (type === message.type) listener(message);
  }
}
