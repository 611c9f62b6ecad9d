// The first page and the latest table as they were last seen, to show while Python starts.

import { language } from "./notices.js";
import { remembered, VERSION } from "./remembered.js";

const kept = (/** @type {string} */ name) => remembered(name, `${VERSION} ${language()}`);

export const isTable = (/** @type {string} */ path) => /^\/t\/\w+$/.test(path);

/** @param {string} path */
const pageSlot = (path) => kept(path === "/" ? "first page" : "table page");

/**
 * @param {string} path
 * @param {string} html
 */
export function keepPage(path, html) {
  if (path === "/" || isTable(path)) pageSlot(path).set({ path, html });
}

/**
 * @param {string} path
 * @returns {string | undefined}
 */
export function lastPage(path) {
  const page = pageSlot(path).get();
  return page?.path === path ? page.html : undefined;
}

/**
 * Returns what to tell each of a table's messages to.
 * @param {string} path Its socket's.
 */
export function stateKeeper(path) {
  /** @type {any} */
  let state;
  return (/** @type {string} */ text) => {
    const message = JSON.parse(text);
    if (message.type !== "state") return;
    state = { ...state, ...message.state };
    // Where people share the device, whoever opens it must not be shown a hand.
    const people = state.seats.filter((/** @type {any} */ seat) => !seat.bot).length;
    kept("table").set(people === 1 ? { path, version: message.version, state } : null);
  };
}

/**
 * A full state message.
 * @param {string} path
 */
export function lastState(path) {
  const last = kept("table").get();
  if (last?.path !== path) return undefined;
  const { version, state } = last;
  return JSON.stringify({ type: "state", full: true, version, now: Date.now(), state, events: [] });
}
