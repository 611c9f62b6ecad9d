// Python's memory as it was after its imports, before it had read anything of the player's.
// It is made on the device, since it would add half as much again to the download.

import { SITE } from "../shell/places.js";

const CACHE = `rummy5000-snapshot ${SITE}`;
/** The shell names its workers for the release. Pyodide sets itself up to suit the browser. */
const MADE_FOR = encodeURI(`${self.name} ${navigator.userAgent}`);
/** A snapshot only saves time, so it must not take the room that games need. */
const SPARE_BYTES = 200e6;

export async function keptSnapshot() {
  const kept = await caches.match(SITE, { cacheName: CACHE }).catch(() => undefined);
  return kept?.headers.get("Made-For") === MADE_FOR ? kept : null;
}

/** @param {Uint8Array<ArrayBuffer>} memory */
export async function keepSnapshot(memory) {
  try {
    await dropSnapshot();
    const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate?.()) ?? {};
    if (quota - usage < SPARE_BYTES) return;
    const snapshot = new Response(memory, { headers: { "Made-For": MADE_FOR } });
    await (await caches.open(CACHE)).put(SITE, snapshot);
  } catch {
    // The next start is only slower.
  }
}

export const dropSnapshot = () => caches.delete(CACHE);
