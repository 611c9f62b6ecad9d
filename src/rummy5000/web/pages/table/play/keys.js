// The keyboard: shortcuts, and where the focus rests. Everything can also be reached with Tab, the
// arrows and Space.

import { find, h } from "../../../shared/dom.js";
import { t, tc } from "../../../shared/words.js";
import { board, state } from "../page.js";
import { letterKeys } from "../preferences.js";
import { hand } from "./hand.js";
import { turn } from "./turn.js";
import { READINGS } from "./voice.js";

export const KEYS = [
  ["← →", t("Along the hand, the pile or the melds")],
  ["↑ ↓", t("Between the hand, the pile and the melds")],
  [tc("a key", "Space"), t("Select a card")],
  [tc("a key", "Shift ← →"), t("Move a card along the hand")],
  [tc("a key", "Esc"), t("Drop the selection")],
  ["D, T", t("Draw, or take from the pile")],
  ["M, X", t("Meld, discard")],
  ["R, P", t("“Rummy!”, pass")],
  ["U, H, S", t("Undo, hint, sort")],
  ["N", t("Skip the bots’ pauses")],
  ["1, 2, 3, 4", t("Have a screen reader read the hand, the pile, the melds, the scores")],
];

const heading = h("h1", { class: "visually-hidden", tabindex: -1 }, t("The table"));
const guide = t(
  "Keys 1 to 4 read out your hand, the pile, the melds and the scores. The menu lists the other keys.",
);
board.root.prepend(heading, h("p", { class: "visually-hidden" }, guide));
let byKeyboard = false;

/**
 * When the control in focus goes, the focus moves to the hand, or to the score sheet over it.
 * Someone who taps gets the heading instead, which draws no ring round a card.
 */
export function keepFocus() {
  const focused = document.activeElement ?? document.body;
  const lost = focused === document.body || focused.closest("[hidden], [inert]");
  if (!lost || !state.round || !board.root.isConnected || document.querySelector("dialog[open]"))
    return;
  const card = board.hand.buttons.find((button) => button.tabIndex === 0);
  const home = board.root.inert ? find(".score-body") : (byKeyboard && card) || heading;
  home.focus({ preventScroll: true });
}

new MutationObserver(keepFocus).observe(document.body, {
  subtree: true,
  childList: true,
  attributeFilter: ["hidden", "inert"],
});
addEventListener("pointerdown", () => {
  byKeyboard = false;
});
addEventListener("keydown", (event) => {
  byKeyboard = true;
  const elsewhere = document.querySelector("dialog[open], :is(input, select, textarea):focus");
  if (elsewhere || board.root.hidden || event.ctrlKey || event.altKey || event.metaKey) return;
  const reading = letterKeys.get() && READINGS.get(event.key);
  const action = reading || (!board.root.inert && actionFor(event));
  if (!action) return;
  event.preventDefault();
  action();
});

/** @param {KeyboardEvent} event */
function actionFor({ key, shiftKey, repeat }) {
  if (key === "Escape") return () => turn.select([]);
  if (key === "ArrowUp" || key === "ArrowDown")
    return () => changeGroup(key === "ArrowUp" ? -1 : 1);
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const step = key === "ArrowLeft" ? -1 : 1;
    if (shiftKey) return () => moveCard(step);
    return document.activeElement?.matches("body, h1") ? () => changeGroup(step) : null;
  }
  if (repeat || !/^[a-z]$/i.test(key) || !letterKeys.get()) return null;
  const button = board.root.querySelector(`[data-key="${key.toUpperCase()}"]`);
  return button instanceof HTMLElement && !button.closest("[hidden]") ? () => button.click() : null;
}

/** @param {number} step */
function changeGroup(step) {
  const stops = [board.melds, board.pile, board.hand].flatMap(({ element }) => [
    ...element.querySelectorAll('button[tabindex="0"]'),
  ]);
  const here = stops.findIndex((stop) => stop.parentElement?.contains(document.activeElement));
  const next = here < 0 ? stops.at(-1) : stops[here + step];
  if (next instanceof HTMLElement) next.focus();
}

/** @param {number} step */
function moveCard(step) {
  const place = board.hand.placeOf(document.activeElement);
  if (place < 0) return;
  hand.move(hand.held[place], place + step);
  turn.redraw();
}
