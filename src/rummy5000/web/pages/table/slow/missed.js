// For someone coming back: what happened since they left, and the score sheets that waited.

import { group, icon } from "../../../shared/dom.js";
import { ask } from "../../../shared/widgets/ask.js";
import {
  answerButton,
  answerTo,
  dialogActions,
  openDialog,
} from "../../../shared/widgets/dialog.js";
import { LANGUAGE, t } from "../../../shared/words.js";
import { id, sendQuietly, state, subscribe } from "../page.js";
import { eventList } from "../play/log.js";
import { scoreRows } from "../score/score-rows.js";
import { bookmark } from "./bookmarks.js";
import { playBack } from "./playback.js";

/** @import { Frame, Missed, UnreadSheet } from "../../../transport/types.js" */

export function mountMissed() {
  const seen = bookmark("positionSeen");
  const shownSheets = new Set();
  let wasElsewhere = true;
  let busy = false;
  /** @type {unknown} */
  let recap;

  async function follow() {
    const { you, at, settings } = state;
    if (you.seat === null) return;
    // Each new connection brings a new recap, and later states keep that one.
    wasElsewhere ||= document.hidden || state.recap !== recap;
    recap = state.recap;
    if (document.hidden || busy) return;
    const behind = wasElsewhere && settings.slow && at > seen.get();
    wasElsewhere = false;
    if (!behind && you.unread.every((round) => shownSheets.has(round))) {
      if (settings.slow) seen.set(at);
      return;
    }

    busy = true;
    const address = `/t/${id}/missed?after=${behind ? seen.get() : at}&lang=${LANGUAGE}`;
    /** @type {Missed | null} */
    const missed = await ask(address).catch(() => null);
    if (missed) {
      // Someone who has begun their turn meanwhile is not interrupted.
      const begun = you.turn && state.at !== at;
      if (behind && !begun && missed.frames.some(hasMove)) await showMoves(missed.frames);
      for (const round of you.unread) shownSheets.add(round);
      for (const sheet of missed.sheets) {
        shownSheets.add(sheet.result.number);
        await showSheet(sheet);
      }
    }
    busy = false;
    // After a failure, the table's next change tries again.
    if (!missed) wasElsewhere = behind;
    else {
      seen.set(at);
      await follow();
    }
  }

  subscribe(follow);
  document.addEventListener("visibilitychange", follow);
}

/** @param {Frame} frame */
const hasMove = ({ events }) => events.some(({ kind }) => kind !== "deal");

const carryOn = () => answerButton(t("Carry on"), "", { class: "button-primary", autofocus: true });

/** @param {Frame[]} frames */
async function showMoves(frames) {
  const title = t("Since you left");
  const moves = frames.flatMap(({ events }) => events);
  const list = eventList(title, moves);
  list.classList.add("scrolls");
  const answers = [answerButton([icon("play"), t("Play it back")], "play"), carryOn()];
  const dialog = openDialog(title, list, dialogActions(answers));
  if (await answerTo(dialog)) await answerTo(playBack(frames));
}

/** @param {UnreadSheet} sheet */
async function showSheet({ round, result }) {
  const title = t("Round {number}: {result}", { number: result.number, result: result.text });
  const scores = group(t("Scores"), { class: "scrolls", tabindex: 0 }, scoreRows(result, round));
  await answerTo(openDialog(title, scores, carryOn()));
  sendQuietly({ type: "read_sheet", round: result.number });
}
