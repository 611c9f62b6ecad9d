// For someone coming back: what happened since they left, and the score sheets that waited.

import { h, icon } from "../../../shared/dom.js";
import { button } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { LANGUAGE, t } from "../../../shared/words.js";
import { scoreRows } from "../score/score-rows.js";
import { bookmark } from "./bookmarks.js";
import { playBack } from "./playback.js";

/** @import { Frame, Missed, State, TablePage, UnreadSheet } from "../../../transport/types.js" */

/** @param {TablePage} page */
export function mountMissed(page) {
  const seen = bookmark("positionSeen", page.id);
  const shownSheets = new Set();
  let wasElsewhere = true;
  let busy = false;
  /** @type {unknown} */
  let recap;

  async function follow() {
    const state = page.state();
    if (!state || state.you.seat === null) return;
    // Each new connection brings a new recap, and later states keep that one.
    wasElsewhere ||= document.hidden || state.recap !== recap;
    recap = state.recap;
    if (document.hidden || busy) return;
    const behind = wasElsewhere && state.settings.slow && state.at > seen.get();
    wasElsewhere = false;
    if (!behind && state.you.unread.every((round) => shownSheets.has(round))) {
      if (state.settings.slow) seen.set(state.at);
      return;
    }

    busy = true;
    const missed = await fetchMissed(page.id, behind ? seen.get() : state.at);
    if (missed) {
      // Someone who has begun their turn meanwhile is not interrupted.
      const begun = state.you.turn && page.state()?.at !== state.at;
      if (behind && !begun && missed.frames.some(hasMove)) await showMoves(state, missed.frames);
      for (const round of state.you.unread) shownSheets.add(round);
      for (const sheet of missed.sheets) {
        shownSheets.add(sheet.result.number);
        await showSheet(page, state, sheet);
      }
    }
    busy = false;
    // After a failure, the table's next change tries again.
    if (!missed) wasElsewhere = behind;
    else {
      seen.set(state.at);
      await follow();
    }
  }

  page.subscribe(follow);
  document.addEventListener("visibilitychange", follow);
}

/**
 * @param {string} table
 * @param {number} after
 * @returns {Promise<Missed | null>}
 */
function fetchMissed(table, after) {
  return fetch(`/t/${table}/missed?after=${after}&lang=${LANGUAGE}`)
    .then((answer) => (answer.ok ? answer.json() : null))
    .catch(() => null);
}

/** @param {Frame} frame */
const hasMove = ({ events }) => events.some(({ kind }) => kind !== "deal");

/** @param {HTMLDialogElement} dialog */
const closed = (dialog) => new Promise((done) => dialog.addEventListener("close", done));

/**
 * @param {State} state
 * @param {Frame[]} frames
 */
async function showMoves(state, frames) {
  const title = t("Since you left");
  const lines = frames.flatMap(({ events }) => events);
  const dialog = openDialog(
    title,
    h(
      "ol",
      { class: "plain-list missed", tabindex: 0, "aria-label": title },
      lines.map(({ seat, text }) => h("li", { class: [seat !== null && `seat-${seat}`] }, text)),
    ),
    h(
      "div",
      { class: "dialog-actions" },
      button([icon("play"), t("Play it back")], () => dialog.close("play")),
      button(t("Carry on"), () => dialog.close(), { class: "button-primary", autofocus: true }),
    ),
  );
  await closed(dialog);
  if (dialog.returnValue === "play") await closed(playBack(state, frames));
}

/**
 * @param {TablePage} page
 * @param {State} state
 * @param {UnreadSheet} sheet
 */
async function showSheet(page, state, { round, result }) {
  const title = t("Round {number}: {result}", { number: result.number, result: result.text });
  const dialog = openDialog(
    title,
    h(
      "div",
      { class: "waiting-sheet", tabindex: 0, role: "group", "aria-label": t("Scores") },
      scoreRows({ ...state, round }, result),
    ),
    button(t("Carry on"), () => dialog.close(), { class: "button-primary", autofocus: true }),
  );
  await closed(dialog);
  page.send({ type: "read_sheet", round: result.number }, { quiet: true });
}
