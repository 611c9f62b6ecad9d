// The end of a round: a moment for whoever went out, then the sheet. The last one ends the game.

import { seatAvatar } from "../../../board/seats.js";
import { changed, fill, find, flag, group, h, icon } from "../../../shared/dom.js";
import { onSite } from "../../../shared/edition.js";
import { pause, settleAfter } from "../../../shared/settled.js";
import { DOUBLE_TAP_MS, keepPlace } from "../../../shared/taps.js";
import { button, fold, linkButton, PRIMARY } from "../../../shared/widgets/controls.js";
import { addedUp, raceChart } from "../../../shared/widgets/race-chart.js";
import { listed, signed, t, tn } from "../../../shared/words.js";
import { board, gameFacts, id, send, slots, state } from "../page.js";
import { finishLine, scoreRows, standings } from "./score-rows.js";

/** @import { Result } from "../../../transport/types.js" */

const CONFETTI = 28;
/** For the last cards to land, and then for the table to be taken in. */
const LANDING_MS = 1100;
const MOMENT_MS = 900;

const head = h("header", { class: "score-head column" });
const rows = h("div", { class: "stack" });
const parts = [slots.verdict, rows, slots.score];
const body = group(t("Scores"), { class: "score-body", tabindex: 0 }, parts);
const waiting = h("p", { class: "score-waiting centred small muted", role: "status" });
const next = button("", goOn, { ...PRIMARY, "data-key": null });
const peek = button("", () => cover("aside" in screen.dataset), {
  class: "button-quiet",
  "data-key": null,
});
const foot = h("footer", { class: "score-foot row" }, waiting, peek, slots.next);
foot.append(h("div", { class: "score-next" }, next));
const sheet = h("section", {
  class: "score paper",
  role: "dialog",
  "aria-labelledby": "score-title",
});
sheet.append(head, body, foot);
const screen = h("div", { class: "score-screen line", hidden: true }, sheet);
// The log has already said it to a screen reader.
const moment = h("div", { class: "moment line felt", "aria-hidden": true, hidden: true });
board.root.after(moment, screen);
let timer = 0;

// The sheet stays until the next round, so Escape only moves it aside, as "Table" does.
addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || screen.hidden || peek.hidden || document.querySelector("dialog[open]"))
    return;
  cover(false);
  peek.focus();
});
// The sheet fills a phone, so it gives way to a message rather than lie under it.
new ResizeObserver(([{ contentRect }]) => {
  screen.style.setProperty("--toasts", `${contentRect.height}px`);
}).observe(find(".toasts"));

/** @param {boolean} live The round has only just ended. */
export function showScore(live) {
  const { result, end, you, seats, table } = state;
  if (!result && !end) return close();

  const names = seats.map(({ name }) => name);
  if (changed(rows, result, end, names, you.seat)) {
    flag(sheet, { end });
    fill(head, end ? endHead() : result && roundHead(result));
    fill(rows, end ? endRows(names) : result && roundRows(result));
  }
  const ready = !end && you.seat !== null && seats[you.seat].ready;
  next.hidden = you.seat === null;
  const after = end?.scorepad ? t("Open the scorepad") : t("Rematch");
  next.textContent = end ? after : t("Next round");
  next.setAttribute("aria-disabled", String(ready));
  const news = end
    ? table.rematch && t("A rematch is waiting.")
    : ready
      ? state.prompt
      : whoIsReady();
  waiting.textContent = (table.friends && news) || "";
  peek.hidden = !state.board;
  if (!screen.hidden || timer) return;

  moment.hidden = !live || !result || result.went_out === null;
  fill(moment, !moment.hidden && result && goingOut(result));
  const lull = moment.hidden ? DOUBLE_TAP_MS : MOMENT_MS * board.pace;
  const delay = live ? LANDING_MS * board.motion + lull : 0;
  timer = setTimeout(open, delay);
  settleAfter(pause(delay));
}

export function hurryScore() {
  if (!moment.hidden) open();
}

function open() {
  clearTimeout(timer);
  moment.hidden = true;
  screen.hidden = false;
  body.scrollTop = 0;
  cover(true);
  const first = slots.next.querySelector("a, button") ?? next;
  if (first instanceof HTMLElement) first.focus({ preventScroll: true });
}

function close() {
  if (!timer) return;
  // Among friends the next deal may come on someone else's word, with a finger on its way.
  const inReach = next.matches("[aria-disabled=true]") ? [peek] : [peek, next];
  if (state.table.friends)
    for (const each of inReach) keepPlace(each, () => t("The next round has begun."));
  clearTimeout(timer);
  timer = 0;
  screen.hidden = moment.hidden = true;
  board.root.inert = false;
}

/** @param {boolean} covering Otherwise only the sheet's foot shows, and the table can be seen. */
function cover(covering) {
  flag(screen, { aside: !covering });
  board.root.inert = covering;
  fill(peek, icon(covering ? "eye" : "list"), covering ? t("Table") : t("Scores"));
}

async function goOn() {
  if (state.end?.scorepad) return location.assign(onSite(`/t/${id}/scorepad`));
  next.setAttribute("aria-disabled", "true");
  const command = state.end ? { type: "rematch" } : { type: "ready", window: state.result?.window };
  const answer = await send(command);
  if (answer.table) location.assign(onSite(`/t/${answer.table}`));
  if (answer.table || answer.type !== "ok") next.setAttribute("aria-disabled", "false");
}

function whoIsReady() {
  const people = state.seats.filter(({ ready, bot, stand_in }) => ready && !bot && !stand_in);
  const names = listed(people.map(({ name }) => name));
  return names && t("Ready: {names}", { names });
}

/** @param {Result} result */
function goingOut({ went_out, seats, text }) {
  const seat = went_out ?? 0;
  const score = t("{points} this round", { points: signed(seats[seat].score) });
  return [seatAvatar(state.seats, seat), h("p", {}, h("b", {}, text), score)];
}

/** @param {Result} result */
function roundHead({ number, text }) {
  const { target, rounds } = gameFacts();
  const place =
    number <= rounds
      ? t("Round {number} of {rounds}", { number, rounds })
      : t("Round {number} · playing to {target}", { number, target });
  return [h("p", { class: "eyebrow" }, place), h("h2", { id: "score-title" }, text)];
}

/** @param {Result} result */
function roundRows(result) {
  // With friends these open beside the table, so that nobody is taken to be away.
  const look = { class: "button button-link", target: state.table.friends ? "_blank" : null };
  const links = studyLinks(`?round=${result.number}`, look);
  return h("div", {}, scoreRows(result), links && h("div", { class: "score-links line" }, links));
}

function studyLinks(query = "", look = {}) {
  const { table, you, sheet } = state;
  if (you.seat === null || table.lesson || table.practice || sheet.rounds.length === 0) return null;
  return [
    linkButton("chart", t("Review"), `/t/${id}/review${query}`, look),
    linkButton("play", t("Replay"), `/t/${id}/replay${query}`, look),
  ];
}

function endHead() {
  const { end, you } = state;
  const rounds = state.sheet.rounds.length;
  const confetti = Array.from({ length: CONFETTI }, (_, piece) =>
    h("i", { class: `seat-${piece % 8}`, "--x": Math.random(), "--lag": Math.random() }),
  );
  return [
    you.seat !== null && end?.winner === you.seat && h("div", { class: "confetti" }, confetti),
    end?.winner !== null && h("span", { class: "medal disc score-trophy" }, icon("trophy")),
    h("h2", { id: "score-title" }, end?.text),
    rounds > 0 &&
      h("p", { class: "eyebrow" }, tn("After {count} round", "After {count} rounds", rounds)),
  ];
}

/** @param {string[]} names */
function endRows(names) {
  const { result } = state;
  const { totals, rounds, start } = state.sheet;
  const title =
    result && t("Round {number}: {result}", { number: result.number, result: result.text });
  return [
    rounds.length > 0 && raceChart(names, addedUp(start, rounds), finishLine(totals)),
    standings(),
    result && fold(title, scoreRows(result)),
    h("div", { class: "score-links line" }, studyLinks(), linkButton("home", t("Home"), "/")),
  ];
}
