// Web Push for this browser. Nothing asks for permission until the player presses the button.

import { fill, h, icon } from "../../../shared/dom.js";
import { setting } from "../../../shared/settings.js";
import { asFailure, ask } from "../../../shared/widgets/ask.js";
import { button, problemLine } from "../../../shared/widgets/controls.js";
import { LANGUAGE, t } from "../../../shared/words.js";

const WORKER = new URL("worker.js", import.meta.url).href;
const CHANGED = "rummy5000:notifications";
/** The player's choice, which outlasts a subscription that the browser drops. */
const wanted = setting("notifications", false);

/** Why this browser cannot have them, or null. */
function obstacle() {
  if (!isSecureContext) {
    return t("Browsers allow notifications only over HTTPS, and this address is plain HTTP.");
  }
  if (!("PushManager" in window && "Notification" in window && "serviceWorker" in navigator)) {
    return t(
      "This browser has no notifications. On an iPhone or iPad, tap Share and “Add to Home Screen”, and open the game from there.",
    );
  }
  if (Notification.permission === "denied") {
    return t("Notifications are blocked for this site. Allow them in the browser’s settings.");
  }
  return null;
}

async function registration() {
  return obstacle() ? undefined : navigator.serviceWorker.getRegistration(WORKER);
}

async function subscription() {
  return (await registration())?.pushManager.getSubscription();
}

/** Whether they could be on, and are not. */
export async function mayOfferNotifications() {
  return !obstacle() && !(await subscription());
}

/** @param {"PUT" | "DELETE"} method @param {PushSubscription} body */
const tellServer = (method, body) =>
  ask(`/notifications/device?lang=${LANGUAGE}`, { method, body, as: "text" });

async function activeWorker() {
  const registered = await navigator.serviceWorker.register(WORKER);
  // `serviceWorker.ready` waits for a worker that controls the page, and this one controls none.
  const worker = registered.installing ?? registered.waiting;
  while (worker && !registered.active && worker.state !== "redundant") {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  return registered;
}

/** Resolves to the server's reason, if it refuses. */
async function turnOn() {
  // Safari asks only if this is the first thing that the tap does.
  if ((await Notification.requestPermission()) === "granted") return subscribe();
}

async function subscribe() {
  const { key } = await ask("/notifications/key");
  const { pushManager } = await activeWorker();
  const device = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const failure = await tellServer("PUT", device).then(() => null, asFailure);
  if (!failure) return wanted.set(true);
  await device.unsubscribe();
  if (failure.status !== 400) throw failure;
  return t("This server cannot send notifications to this browser.");
}

async function turnOff() {
  wanted.set(false);
  const device = await subscription();
  if (!device) return;
  await device.unsubscribe();
  // Otherwise the push service will tell the server, the next time that it sends.
  await tellServer("DELETE", device).catch(() => null);
}

/** A button that turns notifications on or off, or else the reason that there are none. */
export function notificationSwitch() {
  const element = h("div", { class: "stack tight" });
  const problem = problemLine();
  const hint = h("p", { class: "field-hint", role: "status" });
  let on = false;
  const toggle = button("", async () => {
    const failed = () => t("That did not work. Check the connection, and try again.");
    problem.textContent = (await (on ? turnOff() : turnOn()).catch(failed)) ?? "";
    dispatchEvent(new Event(CHANGED));
  });

  async function show() {
    on = Boolean(await subscription());
    toggle.hidden = obstacle() !== null;
    fill(toggle, icon("bell"), on ? t("Turn notifications off") : t("Turn notifications on"));
    hint.textContent =
      obstacle() ??
      (on
        ? t("This device is told of invitations, and of turns and results in your slow games.")
        : t("Be told of your turn in a slow game, even with this page closed."));
    if (!element.firstChild) element.append(toggle, hint, problem);
  }

  addEventListener(CHANGED, show);
  show();
  return element;
}

let renewed = false;

/**
 * At a slow table: clear what has been seen, and keep the server's copy of the subscription current.
 * @param {string} table
 */
export async function followNotifications(table) {
  for (const shown of (await (await registration())?.getNotifications()) ?? []) {
    if (shown.data === `/t/${table}`) shown.close();
  }
  if (renewed) return;
  renewed = true;
  const device = await subscription();
  if (device) {
    wanted.set(true);
    await tellServer("PUT", device).catch(() => null);
  } else if (wanted.get() && !obstacle() && Notification.permission === "granted") {
    await subscribe().catch(() => null);
    dispatchEvent(new Event(CHANGED));
  }
}
