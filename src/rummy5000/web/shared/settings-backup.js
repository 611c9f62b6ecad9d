// Safari erases a site's storage after seven days unused, but keeps the server's cookie. So the
// server holds a copy of the settings. It fills this browser's gaps, and never overrules it.

import { CHANGED, storageKey } from "./settings.js";
import { ask } from "./widgets/ask.js";

/** Lists of what has been done, which add up across devices. */
const PROGRESS = ["lessons", "tips"];
const KEPT = [
  ...PROGRESS,
  ...["theme", "fourColour", "largeCards", "sound", "name", "setup", "dealer", "sort", "speed"],
  ...["askBeforeDiscard", "letterKeys", "cutByHand", "puzzles"],
  ...["scorepad.names", "scorepad.rules", "scorepad.kind"],
];

let queue = Promise.resolve();

/** On each page, since the visitor may have changed, and after each change. */
export function backUpSettings() {
  const catchUp = () => {
    // With no server or no storage, the next page tries again.
    queue = queue.then(exchange).catch(() => {});
  };
  catchUp();
  addEventListener(CHANGED, (event) => {
    const key = /** @type {CustomEvent} */ (event).detail;
    if (KEPT.some((name) => storageKey(name) === key)) catchUp();
  });
}

async function exchange() {
  /** @type {Record<string, string>} */
  const theirs = await ask("/preferences");
  const both = mergeSettings(theirs);
  if (KEPT.some((name) => both[name] !== theirs[name])) {
    await ask("/preferences", { method: "PUT", body: both });
  }
}

/**
 * Fill this browser's gaps from a copy, and return what the copy should now hold.
 * @param {Record<string, string>} theirs
 */
export function mergeSettings(theirs) {
  const both = { ...theirs };
  for (const name of KEPT) {
    const key = storageKey(name);
    const ours = localStorage.getItem(key);
    const value = merged(name, ours, theirs[name]);
    if (value === undefined) continue;
    both[name] = value;
    if (value === ours) continue;
    localStorage.setItem(key, value);
    dispatchEvent(new StorageEvent("storage", { key }));
  }
  return both;
}

/**
 * @param {string} name
 * @param {string | null} ours
 * @param {string | undefined} theirs
 */
function merged(name, ours, theirs) {
  // A puzzle rating follows the player from the device on which they have tried the most.
  if (name === "puzzles" && ours && theirs) {
    return JSON.parse(theirs).tried > JSON.parse(ours).tried ? theirs : ours;
  }
  if (!ours || !theirs || !PROGRESS.includes(name)) return ours ?? theirs;
  return JSON.stringify([...new Set([JSON.parse(theirs), JSON.parse(ours)].flat())]);
}
