// A puzzle at the table: a card with the task, and the verdict once the turn has ended.

import { fill, h, icon } from "../../shared/dom.js";
import { loadStyles } from "../../shared/styles.js";
import { button, iconButton, redraw } from "../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../shared/widgets/dialog.js";
import { signed, t } from "../../shared/words.js";
import { menuItems } from "../table/menu.js";
import { board, send, slots, state, subscribe } from "../table/page.js";
import { highlight } from "../table/screen.js";
import { hasMet, rate } from "./record.js";
import { verdictTitle, verdictWords } from "./verdict.js";
import { waysFrom } from "./ways.js";

/** @import { PuzzleCard, Verdict } from "../../transport/types.js" */

await loadStyles("pages/puzzles/puzzles");

export function mount() {
  if (!state.puzzle) return;
  const ways = waysFrom(state.puzzle, state.table.practice ?? "/puzzles");
  const card = h("section", { class: "puzzle task line small paper", "aria-label": t("Puzzle") });
  const words = h("p", { role: "status" });
  const controls = h("div", { class: "row tight" });
  const added = h("span", { class: "puzzle-added number accent" });
  const help = iconButton("hint", t("Show the answer"), giveUp);
  const step = button(t("Play it"), playStep, { class: "button-primary", "data-once": true });
  card.append(words, controls);
  board.slots.captions.prepend(card);
  menuItems.push(() => [ways.share(), ways.back()]);

  let judged = false;
  /** Aborted when the turn ends, perhaps in another tab, so that no question outlives it. */
  const playing = new AbortController();

  function show() {
    const { puzzle } = state;
    if (!puzzle || judged) return;
    if (puzzle.verdict) return judge(puzzle, puzzle.verdict, Boolean(state.result));
    if (puzzle.shown) {
      rate(puzzle, false);
      highlight(puzzle.step?.point ?? null);
      redraw(words, puzzle.step?.text ?? t("You have left the answer. Undo to return to it."));
      step.disabled = !puzzle.step;
      if (!step.isConnected) fill(controls, step);
      return;
    }
    redraw(words, puzzle.task);
    added.textContent = puzzle.goal === "most_points" && puzzle.added ? signed(puzzle.added) : "";
    if (!help.isConnected) fill(controls, added, help);
  }

  async function playStep() {
    const moves = state.puzzle?.step?.moves;
    if (moves) await send({ type: "move", at: state.at, moves });
  }

  async function giveUp() {
    const puzzle = state.puzzle;
    const sure =
      hasMet(puzzle?.id ?? "") ||
      (await confirmDialog({
        title: t("Show the answer?"),
        text: t("The puzzle will count as missed."),
        yes: t("Show me"),
        until: playing.signal,
      }));
    if (!sure) return;
    const unseen = h("div", { hidden: true }, ways.answer());
    document.body.append(unseen);
    unseen.querySelector("button")?.click();
  }

  /** @param {PuzzleCard} puzzle @param {Verdict} verdict @param {boolean} scored */
  function judge(puzzle, verdict, scored) {
    judged = true;
    playing.abort();
    const counts = !hasMet(puzzle.id);
    rate(puzzle, verdict.solved && !puzzle.shown);
    highlight(null);
    if (scored) {
      card.hidden = true;
      fill(slots.verdict, verdictWords(puzzle, verdict, counts, true));
      fill(slots.next, ways.next());
      return;
    }
    const open = () => {
      const again = verdict.solved ? [] : [ways.again(), ways.answer()];
      const onward = h("div", { class: "verdict-ways halves tight" }, again, ways.next());
      openDialog(verdictTitle(puzzle, verdict), verdictWords(puzzle, verdict, counts), onward);
    };
    fill(words, icon(verdict.solved ? "check" : "close"), " ", verdictTitle(puzzle, verdict));
    fill(controls, iconButton("info", t("See the result"), open), ways.next());
    open();
  }

  subscribe(show);
}
