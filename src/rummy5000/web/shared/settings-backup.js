// Safari erases a site's storage after seven days unused, but keeps the server's cookie. So the
// server holds a copy of the settings. It fills this browser's gaps, and never overrules it.

import { CARRIED, CHANGED, storageKey } from "./settings.js";
import { ask } from "./widgets/ask.js";

/** What adds up across devices. @type {Record<string, (ours: any, theirs: any) => unknown>} */
const JOINED = { lessons: joinedLists, tips: joinedLists, puzzles: joinedRecords };

export const MOST_PUZZLES_SEEN = 500;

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
    if (CARRIED.some((name) => storageKey(name) === key)) catchUp();
  });
}

async function exchange() {
  /** @type {Record<string, string>} */
  const theirs = await ask("/preferences");
  const both = mergeSettings(theirs);
  if (CARRIED.some((name) => both[name] !== theirs[name])) {
    await ask("/preferences", { method: "PUT", body: both });
  }
}

/**
 * Fill this browser's gaps from a copy, and return what the copy should now hold.
 * @param {Record<string, string>} theirs
 */
export function mergeSettings(theirs) {
  const both = { ...theirs };
  for (const name of CARRIED) {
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
  if (!ours || !theirs || !JOINED[name]) return ours ?? theirs;
  try {
    return JSON.stringify(JOINED[name](JSON.parse(ours), JSON.parse(theirs)));
  } catch {
    return ours; // one of them is damaged, which must not hold up the other settings
  }
}

/** @param {string[]} ours @param {string[]} theirs */
function joinedLists(ours, theirs) {
  return [...new Set([theirs, ours].flat())];
}

/**
 * Each puzzle counts once. A rating counts for as many puzzles as only its device has tried.
 * @template {{ rating: number, tried: number, bestStreak: number, seen: string[] }} Record
 * @param {Record} ours
 * @param {Record} theirs
 */
function joinedRecords(ours, theirs) {
  const [onlyOurs, onlyTheirs] = [triedOnlyIn(ours, theirs), triedOnlyIn(theirs, ours)];
  if (onlyOurs.length === 0) return theirs;
  if (onlyTheirs.length === 0) return ours;
  const share = onlyOurs.length / (onlyOurs.length + onlyTheirs.length);
  return {
    ...ours,
    rating: Math.round(theirs.rating + share * (ours.rating - theirs.rating)),
    tried: theirs.tried + onlyOurs.length,
    bestStreak: Math.max(ours.bestStreak, theirs.bestStreak),
    seen: [...theirs.seen, ...onlyOurs].slice(-MOST_PUZZLES_SEEN),
  };
}

/**
 * @param {{ seen: string[] }} record
 * @param {{ seen: string[] }} other If it is full, it has forgotten what came before its oldest.
 */
function triedOnlyIn({ seen }, other) {
  const from = other.seen.length < MOST_PUZZLES_SEEN ? 0 : seen.indexOf(other.seen[0]);
  return seen.slice(Math.max(from, 0)).filter((id) => !other.seen.includes(id));
}
