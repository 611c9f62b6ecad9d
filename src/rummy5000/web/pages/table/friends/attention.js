// Telling someone who has looked away that the table waits: the tab's title, a nudge, the timer.

import { h, icon } from "../../../shared/dom.js";
import { button, iconButton, SMALL } from "../../../shared/widgets/controls.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t, tn } from "../../../shared/words.js";
import { board, listen, now, send, slots, state, subscribe } from "../page.js";
import { playSound } from "../sounds.js";

const NUDGE_AFTER_MS = 12_000;
const HURRY_SECONDS = 10;
const ABANDONED_MS = 5 * 60 * 1000;

export function mountAttention() {
  const plainTitle = document.title;
  subscribe(() => {
    const need = whatIsNeeded();
    document.title = need ? `● ${need} · 5000 Rummy` : plainTitle;
  });

  listen("nudge", ({ text }) => {
    toast(text);
    playSound("nudge");
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
  });
  offerNudge();
  showClock();
  keepAwake();
}

/** Seven other turns can outlast a phone's patience. Over plain HTTP there is no wake lock. */
function keepAwake() {
  /** @type {Promise<WakeLockSentinel | null> | undefined} */
  let lock;
  let timer = 0;

  async function release() {
    const held = lock;
    lock = undefined;
    await (await held)?.release();
  }

  function renew() {
    if (document.hidden || state.end) return release();
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    clearTimeout(timer);
    timer = setTimeout(release, ABANDONED_MS);
  }

  subscribe(renew);
  document.addEventListener("visibilitychange", renew);
}

function whatIsNeeded() {
  const { you, call, cut, requests, phase, seats, cover } = state;
  if (cover && cover.seat !== null) return t("{name} is next", { name: seats[cover.seat].name });
  if (you.seat !== null && seats[you.seat].stand_in && !requests.length) return null;
  if (you.turn) return t("Your turn");
  if (call?.may_pass) return t("Rummy?");
  if (cut?.yours) return t("Your cut");
  if (requests.some(({ vote }) => vote)) return t("A question for you");
  if (phase === "result" && you.seat !== null && !seats[you.seat].ready) return t("Next round");
  return null;
}

/** @param {string} name */
export async function nudge(name) {
  const answer = await send({ type: "nudge" });
  if (answer.type === "ok") toast(t("You nudged {name}.", { name }));
}

/** A bell appears on the plate of a player who has been still for a while. */
function offerNudge() {
  /** @type {HTMLElement | undefined} */
  let bell;
  let timer = 0;
  let waitingOn = "";

  subscribe(() => {
    const { at, seats, result } = state;
    const seat = state.you.nudge;
    if (waitingOn === `${seat} ${at}`) return;
    waitingOn = `${seat} ${at}`;
    clearTimeout(timer);
    bell?.remove();
    if (seat === null) return;
    const { name } = seats[seat];
    const label = t("Nudge {name}", { name });
    const ring = () => {
      bell?.remove();
      return nudge(name);
    };
    timer = setTimeout(() => {
      // The score screen covers the plates.
      bell = result
        ? button([icon("bell"), label], ring, SMALL)
        : iconButton("bell", label, ring, { class: "button-primary nudge-bell" });
      (result ? slots.score : board.seats.plate(seat).extras).append(bell);
    }, NUDGE_AFTER_MS);
  });
}

function showClock() {
  const face = h("span", {
    class: "badge turn-clock",
    role: "timer",
    "aria-label": t("Time left"),
  });
  let ticker = 0;
  let warnedOf = 0;

  subscribe(() => {
    const { clock, you } = state;
    clearInterval(ticker);
    const seat = state.board?.turn ?? null;
    if (!clock || seat === null) return face.remove();

    const tick = () => {
      const left = Math.max(0, Math.ceil((clock.ends - now()) / 1000));
      face.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
      face.classList.toggle("turn-clock-low", left <= HURRY_SECONDS);
      if (you.turn && left === HURRY_SECONDS && warnedOf !== clock.ends) {
        warnedOf = clock.ends;
        toast(tn("{count} second left.", "{count} seconds left.", left));
        playSound("nudge");
      }
    };
    tick();
    ticker = setInterval(tick, 250);
    board.seats.plate(seat).extras.append(face);
  });
}
