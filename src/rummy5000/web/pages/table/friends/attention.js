// Telling someone who has looked away that the table waits: the tab's title, a nudge, the timer.

import { h, icon } from "../../../shared/dom.js";
import { button, iconButton } from "../../../shared/widgets/controls.js";
import { t, tn } from "../../../shared/words.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

const NUDGE_AFTER_MS = 12_000;
const HURRY_SECONDS = 10;
const ABANDONED_MS = 5 * 60 * 1000;

/** @param {TablePage} page */
export function mountAttention(page) {
  const plainTitle = document.title;
  page.subscribe((state) => {
    const need = whatIsNeeded(state);
    document.title = need ? `● ${need} · 5000 Rummy` : plainTitle;
  });

  page.listen("nudge", ({ text }) => {
    page.say(text);
    page.sound("nudge");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  });
  offerNudge(page);
  showClock(page);
  keepAwake(page);
}

/**
 * Seven other turns can outlast a phone's patience. Over plain HTTP there is no wake lock.
 * @param {TablePage} page
 */
function keepAwake(page) {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  let timer = 0;

  async function release() {
    const held = lock;
    lock = undefined;
    await (await held)?.release();
  }

  function renew() {
    if (document.hidden || page.state()?.end) return release();
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    clearTimeout(timer);
    timer = setTimeout(release, ABANDONED_MS);
  }

  page.subscribe(renew);
  document.addEventListener("visibilitychange", renew);
}

/** @param {State} state */
function whatIsNeeded({ you, call, cut, requests, phase, seats, cover }) {
  if (cover && cover.seat !== null) return t("{name} is next", { name: seats[cover.seat].name });
  if (you.seat !== null && seats[you.seat].stand_in && !requests.length) return null;
  if (you.turn) return t("Your turn");
  if (call?.may_pass) return t("Rummy?");
  if (cut?.yours) return t("Your cut");
  if (requests.some(({ vote }) => vote)) return t("A question for you");
  if (phase === "result" && you.seat !== null && !seats[you.seat].ready) return t("Next round");
  return null;
}

/**
 * @param {TablePage} page
 * @param {string} name
 */
export async function nudge(page, name) {
  const answer = await page.send({ type: "nudge" });
  if (answer.type === "ok") page.say(t("You nudged {name}.", { name }));
}

/**
 * A bell appears on the plate of a player who has been still for a while.
 * @param {TablePage} page
 */
function offerNudge(page) {
  /** @type {HTMLElement | undefined} */
  let bell;
  let timer = 0;
  let waitingOn = "";

  page.subscribe(({ you: { nudge: seat }, at, seats, result }) => {
    if (waitingOn === `${seat} ${at}`) return;
    waitingOn = `${seat} ${at}`;
    clearTimeout(timer);
    bell?.remove();
    if (seat === null) return;
    const { name } = seats[seat];
    const label = t("Nudge {name}", { name });
    const ring = () => {
      bell?.remove();
      return nudge(page, name);
    };
    timer = setTimeout(() => {
      // The score screen covers the plates.
      bell = result
        ? button([icon("bell"), label], ring, { class: "button-small" })
        : iconButton("bell", label, ring, { class: "button-primary nudge-bell" });
      (result ? page.slots.score : page.slots.seat(seat)).append(bell);
    }, NUDGE_AFTER_MS);
  });
}

/** @param {TablePage} page */
function showClock(page) {
  const face = h("span", { class: "turn-clock", role: "timer", "aria-label": t("Time left") });
  let ticker = 0;
  let warnedOf = 0;

  page.subscribe(({ clock, board, you }) => {
    clearInterval(ticker);
    const seat = board?.turn ?? null;
    if (!clock || seat === null) return face.remove();

    const tick = () => {
      const left = Math.max(0, Math.ceil((clock.ends - page.now()) / 1000));
      face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      face.classList.toggle("turn-clock-low", left <= HURRY_SECONDS);
      if (you.turn && left === HURRY_SECONDS && warnedOf !== clock.ends) {
        warnedOf = clock.ends;
        page.say(tn("{count} second left.", "{count} seconds left.", left));
        page.sound("nudge");
      }
    };
    tick();
    ticker = setInterval(tick, 250);
    page.slots.seat(seat).append(face);
  });
}
