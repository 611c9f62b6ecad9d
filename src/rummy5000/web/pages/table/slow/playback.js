// The moves that a player missed, on a board of their own that covers the live one.

import { Board } from "../../../board/board.js";
import { fill, h, icon } from "../../../shared/dom.js";
import { button, iconButton } from "../../../shared/widgets/controls.js";
import { showUntilClosed } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { pace } from "../menu.js";
import { gameFacts } from "../page.js";
import { weight } from "../play/hand.js";

/** @import { Frame } from "../../../transport/types.js" */

const STEP_MS = 1600;

/** @type {Board | undefined} */
let kept;

/** @param {Frame[]} frames */
export function playBack(frames) {
  const game = gameFacts();
  kept ??= new Board(h("div"));
  const board = kept;
  const dialog = h("dialog", { class: "playback", "aria-label": t("Since you left") }, board.root);
  const caption = h("p", { class: "prompt line", role: "status" });
  const pause = button("", () => go(place, !playing));
  const next = button(t("Next"), () => go(place + 1, false));
  const leave = button(t("Back to the game"), () => dialog.close(), { class: "button-primary" });
  const close = iconButton("close", t("Close"), () => dialog.close());
  let place = -1;
  let playing = true;
  let timer = 0;

  /**
   * @param {number} to
   * @param {boolean} goOn
   */
  function go(to, goOn) {
    clearTimeout(timer);
    const { round, board: position, melds, hand, totals, events } = frames[to];
    const last = to === frames.length - 1;
    const table = { ...game, round, board: position };
    const bySuit = (/** @type {string} */ card) => (round ? weight(card, "suit", round) : 0);
    hand?.sort((a, b) => bySuit(a) - bySuit(b));
    if (to !== place) board.show({ ...table, totals, melds, hand }, events);
    [place, playing] = [to, goOn];
    caption.textContent = events.map(({ text }) => text).join(" ") || t("Where you left it.");
    fill(pause, icon(playing ? "pause" : "play"));
    pause.setAttribute("aria-label", playing ? t("Pause") : t("Play it back"));
    pause.hidden = next.hidden = last;
    if (last) leave.focus();
    else if (playing) timer = setTimeout(() => go(place + 1, true), STEP_MS * board.pace);
  }

  board.pace = pace();
  fill(board.slots.bar, close);
  fill(board.slots.prompt, caption);
  const buttons = h(
    "div",
    { class: "playback-buttons centred row grow small" },
    pause,
    next,
    leave,
  );
  fill(board.slots.actions, buttons);
  dialog.addEventListener("close", () => clearTimeout(timer));
  showUntilClosed(dialog);
  go(0, true);
  return dialog;
}
