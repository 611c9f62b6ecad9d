// The service worker, from the shell's side: the first download, and updates.

import { notify, showProgress } from "./notices.js";
import { SITE } from "./places.js";

/** The rest of the progress bar is for Python's start. */
const DOWNLOAD_SHARE = 0.9;
const HEARTBEAT_MS = 20_000;

const workers = navigator.serviceWorker;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let mayUpdate = false;

/** A server's own pages may have a service worker too, whose scope takes this site in. */
export const isInstalled = () => workers.controller?.scriptURL === `${SITE}service-worker.js`;

/** Resolves when the site is on the device, and this tab is the one that runs it. */
export async function install() {
  const news = new BroadcastChannel(SITE);
  news.onmessage = ({ data }) => showProgress(data.progress * DOWNLOAD_SHARE);
  const found = isInstalled()
    ? /** @type {ServiceWorkerRegistration} */ (await workers.getRegistration(SITE))
    : await workers.register(`${SITE}service-worker.js`);
  registration = found;
  while (!found.active) {
    const coming = found.installing ?? found.waiting;
    if (!coming) throw new Error("The download failed.");
    await new Promise((changed) => coming.addEventListener("statechange", changed));
  }
  news.close();
  await tell("own");
  showProgress(DOWNLOAD_SHARE);
  watchForUpdates(found);
  // The address without its last slash is beyond a service worker's reach. With no signal, it
  // opens only if the browser has kept the host's redirect, so have it ask for that.
  fetch(SITE.slice(0, -1), { redirect: "manual" }).catch(() => {});
  setInterval(() => found.active?.postMessage("heartbeat"), HEARTBEAT_MS);
}

/** Downloads whatever is missing. Resolves to whether all is now here. */
export const complete = () => tell("complete");

/** @param {string} message */
function tell(message) {
  const { port1, port2 } = new MessageChannel();
  registration?.active?.postMessage(message, [port2]);
  return new Promise((settle) => {
    port1.onmessage = ({ data }) => settle(data);
  });
}

/** @param {ServiceWorkerRegistration} found */
function watchForUpdates(found) {
  const watch = () => found.installing?.addEventListener("statechange", () => offerUpdate());
  found.addEventListener("updatefound", watch);
  watch();
  // With no signal there is no update to find.
  const look = () => document.hidden || found.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
  addEventListener("online", look);
  offerUpdate();
}

/**
 * An update waits for this button, or until every tab is closed.
 * @param {boolean} [allowed] Whether the page in the frame is one that can be left.
 */
export function offerUpdate(allowed = mayUpdate) {
  mayUpdate = allowed;
  const waiting = registration?.active && registration.waiting;
  notify("update", allowed && Boolean(waiting), () => {
    workers.addEventListener("controllerchange", () => location.reload());
    waiting?.postMessage("update");
  });
}
