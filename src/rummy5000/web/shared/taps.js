// A tap does what the screen offered when the finger started towards it. Importing this file
// guards the whole page: a control that has just come under the finger rests, and takes no tap.
//
// - The second half of a double tap never presses what the first half brought up.
// - A control marked `data-once` rests after its own press, and a form is sent once.
// - Toggles (`aria-pressed`), such as cards, never rest, and keys are never ignored.

import { pause, settleAfter } from "./settled.js";
import { toast } from "./widgets/toast.js";

/** As long as Chromium counts two touches as a pair. */
export const DOUBLE_TAP_MS = 400;
/** From deciding to tap until the finger lands, for someone in no hurry. */
const REACH_MS = 900;
/** Long enough for any double tap, and short enough to try again after a lost connection. */
const RESEND_MS = 2000;
/** How far apart the halves of a double tap may land. */
const SLACK = 12;
/** What moves a control without changing the page. */
const MOVEMENTS = ["animationend", "scroll"];

/**
 * @typedef {{ left: number, top: number, right: number, bottom: number }} Box
 * @typedef {object} Guard
 * @property {Box} box
 * @property {Set<unknown>} spared The controls that were there already.
 * @property {Set<HTMLElement>} resting
 * @property {Promise<unknown>} over
 * @property {() => string} [why]
 */

/** @type {Set<Guard>} */
const guards = new Set();
/** @type {Guard & { pressed: HTMLElement | null } | null} */
let lastTap = null;
let ignoring = false;
/** @type {Event | null} */
let lastSubmit = null;

/**
 * Call this just before a control goes through no doing of the player's. A tap that was already
 * on its way does nothing to whatever takes the place, and is told why.
 * @param {Element} control
 * @param {() => string} why
 */
export function keepPlace(control, why) {
  const box = control.getBoundingClientRect();
  if (box.width === 0) return;
  watch({ box, spared: new Set(), resting: new Set(), over: settleAfter(pause(REACH_MS)), why });
}

/** @param {HTMLElement} control It gets a "rest" event whenever this changes. */
export const isResting = (control) => [...guards].some(({ resting }) => resting.has(control));

/** @param {Guard} guard */
async function watch(guard) {
  const check = () => look(guard);
  const changes = new MutationObserver(check);
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
  for (const movement of MOVEMENTS) addEventListener(movement, check, true);
  guards.add(guard);
  if (guard.why) queueMicrotask(check); // the change may have been made already
  await guard.over;
  changes.disconnect();
  for (const movement of MOVEMENTS) removeEventListener(movement, check, true);
  guards.delete(guard);
  guard.resting.forEach(showRest);
  guards.forEach(look); // while a control rested, the other guards could not see it
}

/** @param {Guard} guard */
function look(guard) {
  for (const control of controlsIn(guard.box)) {
    if (!isSpared(control, guard) && !guard.resting.has(control)) rest(control, guard);
  }
}

/** @param {HTMLElement} control @param {Guard} guard */
function rest(control, guard) {
  guard.resting.add(control);
  showRest(control);
  settleAfter(guard.over);
}

/** @param {HTMLElement} control */
function showRest(control) {
  // A dialog stands for its backdrop here, and what is inside it must stay in reach.
  if (control instanceof HTMLDialogElement) return;
  control.style.pointerEvents = isResting(control) ? "none" : "";
  control.dispatchEvent(new Event("rest"));
}

/** @param {EventTarget | null} target */
function controlOf(target) {
  const found = target instanceof Element && target.closest("a, button, label, summary, dialog");
  return found instanceof HTMLElement ? found : null;
}

/** @param {Box} box */
function controlsIn({ left, top, right, bottom }) {
  const points = [0.02, 0.25, 0.5, 0.75, 0.98].flatMap((across) =>
    [0.1, 0.5, 0.9].map((down) => [left + across * (right - left), top + down * (bottom - top)]),
  );
  return points.flatMap(([x, y]) => controlOf(document.elementFromPoint(x, y)) ?? []);
}

/** @param {HTMLElement} control One that is drawn again with the same `data-key` is the same. */
const identity = (control) => control.dataset.key ?? control;

/** @param {HTMLElement} control @param {Guard} guard */
const isSpared = (control, { spared }) =>
  control.hasAttribute("aria-pressed") || spared.has(identity(control));

/** @param {Box} box @param {MouseEvent} tap @param {number} margin How far outside still counts. */
export const holds = ({ left, top, right, bottom }, { clientX: x, clientY: y }, margin = 0) =>
  x >= left - margin && x <= right + margin && y >= top - margin && y <= bottom + margin;

/** @param {PointerEvent} tap Judged before its click, which a phone may move to a neighbour. */
function judge(tap) {
  const control = controlOf(tap.target);
  /** @param {HTMLElement} rester */
  const hit = (rester) =>
    rester instanceof HTMLDialogElement
      ? rester === tap.target
      : holds(rester.getBoundingClientRect(), tap) && (!control || control.contains(rester));
  const stopping = [...guards].filter(
    ({ box, resting, why }) => (why && holds(box, tap)) || [...resting].some(hit),
  );
  ignoring = stopping.length > 0;
  const why = stopping.find((guard) => guard.why)?.why;
  if (why) toast(why());
}

/** @param {MouseEvent} tap */
function onClick(tap) {
  const fromKeyboard = tap.detail === 0;
  if (fromKeyboard) return;
  const control = controlOf(tap.target);
  const { clientX: x, clientY: y } = tap;
  // Where the browser counts taps, its count also catches a double tap that is slow.
  const second = tap.detail > 1 && lastTap && holds(lastTap.box, tap) ? lastTap : null;
  const arrived = control && second && control !== second.pressed && !isSpared(control, second);
  if (ignoring || arrived) {
    tap.stopImmediatePropagation();
    tap.preventDefault();
    return;
  }
  const box = { left: x - SLACK, top: y - SLACK, right: x + SLACK, bottom: y + SLACK };
  const spared = new Set(controlsIn(box).map(identity));
  lastTap = { box, spared, resting: new Set(), over: pause(DOUBLE_TAP_MS), pressed: control };
  watch(lastTap);
  if (control?.hasAttribute("data-once")) {
    spared.delete(identity(control));
    rest(control, lastTap);
  }
}

addEventListener("pointerup", judge, { capture: true });
addEventListener("click", onClick, { capture: true });
addEventListener("submit", (event) => {
  const sent = lastSubmit && !lastSubmit.defaultPrevented ? lastSubmit.timeStamp : -Infinity;
  if (event.timeStamp - sent < RESEND_MS) event.preventDefault();
  else lastSubmit = event;
});
addEventListener("pageshow", () => {
  lastSubmit = null;
});
