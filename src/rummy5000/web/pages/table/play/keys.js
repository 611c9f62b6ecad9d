// Shortcuts. Everything can also be reached with Tab, the arrows and Space.

import { t, tc } from "../../../shared/words.js";
import { letterKeys } from "../preferences.js";

/** @import { Board } from "../../../board/board.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Turn } from "./turn.js" */

export const KEYS = [
  ["← →", t("Along the hand, the pile or the melds")],
  ["↑ ↓", t("Between the hand, the pile and the melds")],
  [tc("a key", "Space"), t("Select a card")],
  [tc("a key", "Shift ← →"), t("Move a card along the hand")],
  [tc("a key", "Esc"), t("Drop the selection")],
  ["D, T", t("Draw, or take from the pile")],
  ["M, X", t("Meld, discard")],
  ["R, P", t("“Rummy!”, pass")],
  ["U, H", t("Undo, hint")],
  ["S, K", t("Sort by suit, by rank")],
  ["N", t("Skip the bots’ pauses")],
];

/**
 * @param {Board} board
 * @param {Hand} hand
 * @param {Turn} turn
 * @param {() => void} redraw
 */
export function allowKeys(board, hand, turn, redraw) {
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
    redraw();
  }

  /** @param {KeyboardEvent} event */
  function actionFor({ key, shiftKey, repeat }) {
    if (key === "Escape") return () => turn.select([]);
    if (key === "ArrowUp" || key === "ArrowDown") {
      return () => changeGroup(key === "ArrowUp" ? -1 : 1);
    }
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const step = key === "ArrowLeft" ? -1 : 1;
      if (shiftKey) return () => moveCard(step);
      return document.activeElement === document.body ? () => changeGroup(step) : null;
    }
    if (repeat || !/^[a-z]$/i.test(key) || !letterKeys.get()) return null;
    const button = board.root.querySelector(`[data-key="${key.toUpperCase()}"]:not([hidden])`);
    return button instanceof HTMLElement ? () => button.click() : null;
  }

  addEventListener("keydown", (event) => {
    const elsewhere = document.querySelector("dialog[open], :is(input, select, textarea):focus");
    const covered = board.root.inert || board.root.hidden;
    if (elsewhere || covered || event.ctrlKey || event.altKey || event.metaKey) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
