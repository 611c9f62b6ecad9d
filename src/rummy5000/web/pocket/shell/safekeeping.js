// Games that the browser has not promised to keep: it may erase them, so the player is told how not
// to lose them.

import { notify } from "./notices.js";
import { remembered } from "./remembered.js";

/** How long a backup or a "Not now" keeps the reminder away. Safari erases after as long. */
const WEEK_MS = 7 * 24 * 3600 * 1000;

const lastSaved = remembered("last saved");
const lastHeeded = remembered("last heeded");
let askedToPersist = false;

export const isPersisted = async () => Boolean(await navigator.storage?.persisted?.());

export function noteSaved() {
  lastSaved.set(Date.now());
  // Asked once there is something to lose, since Firefox puts the question to the player.
  if (!askedToPersist) navigator.storage?.persist?.();
  askedToPersist = true;
}

export function noteHeeded() {
  lastHeeded.set(Date.now());
  notify("at-risk", false);
}

/** @param {() => boolean} allowed Whether the page in the frame has room for it. */
export async function remindIfAtRisk(allowed) {
  const heeded = lastHeeded.get() ?? 0;
  const due = lastSaved.get() > heeded && Date.now() - heeded > WEEK_MS;
  notify("at-risk", due && !(await isPersisted()) && allowed(), noteHeeded);
}
