// The buttons under the thumb, and the words above the hand that say which to press. Each button
// keeps its place all game, so a tap that is on its way never meets another.

import { cardCount } from "../../../board/cards.js";
import { changed, fill, flag, h, icon, spoken, unspoken } from "../../../shared/dom.js";
import { isResting } from "../../../shared/taps.js";
import { signed, t, tc, tn } from "../../../shared/words.js";
import { board, now, sendQuietly, state } from "../page.js";
import { hand } from "./hand.js";
import { mayHint } from "./hint.js";
import { worth } from "./questions.js";
import { turn } from "./turn.js";

/** @import { Child } from "../../../shared/dom.js" */

/**
 * @typedef {object} Look
 * @property {unknown} enabled A button that is not enabled still says why, when pressed.
 * @property {unknown} [hidden] This table, or this person, never has a use for it.
 * @property {unknown} [lit] It is the natural next step.
 * @property {string} [name]
 * @property {string} [word] What it shows, where that is not its name.
 * @property {string | false} [detail] In small print, under the word.
 */

const VERBS = { meld: t("Meld"), lay: t("Lay off"), steal: t("Steal") };

/**
 * Returns what shows it.
 * @param {HTMLElement} parent
 * @param {string} usualName
 * @param {string} key
 * @param {() => unknown} act
 * @param {Child} [picture]
 */
function action(parent, usualName, key, act, picture) {
  const look = { class: parent === row ? "button action" : "tool", "aria-keyshortcuts": key };
  const element = h("button", { ...look, type: "button", "data-key": key, onclick: act });
  // Nobody can call in their own turn, so "Take" borrows the place of "Rummy!".
  element.style.setProperty("--place", key === "T" ? "R" : key);
  const mark = () =>
    element.setAttribute("aria-disabled", String("off" in element.dataset || isResting(element)));
  element.addEventListener("rest", mark);
  parent.append(element);

  return (/** @type {Look} */ { enabled, hidden, lit, name = usualName, word = name, detail }) => {
    element.hidden = Boolean(hidden);
    element.classList.toggle("button-primary", Boolean(lit));
    flag(element, { off: !enabled, once: enabled && act !== sort });
    mark();
    if (!changed(element, name, word, detail)) return;
    const shown = [h("span", {}, word), detail && h("small", {}, detail)];
    fill(element, picture, name === word && !detail ? name : [spoken(name), unspoken(shown)]);
  };
}

const row = h("div", { class: "actions" });
const words = h("p", { role: "status" });
const countdown = h("span", { class: "countdown" });
const prompt = h("div", { class: "prompt line" }, words, countdown);
const { tools } = board.slots;
board.slots.actions.append(row);
board.slots.prompt.append(prompt);

const show = {
  draw: action(row, t("Draw"), "D", () => turn.draw()),
  meld: action(row, t("Meld"), "M", () => turn.meld()),
  discard: action(row, t("Discard"), "X", () => turn.discard()),
  pass: action(row, t("Pass"), "P", () => turn.pass()),
  call: action(row, t("Rummy!"), "R", () => turn.call()),
  take: action(row, "", "T", () => turn.take()),
  sort: action(tools, "", "S", sort, icon("sort")),
  undo: action(tools, t("Undo"), "U", () => turn.undo(), icon("undo")),
  hint: action(tools, t("Hint"), "H", () => turn.hint(), icon("hint")),
  skip: action(prompt, t("Skip"), "N", skip),
};

export function skip() {
  board.flights.finish();
  if (state.you.skip) sendQuietly({ type: "skip" });
}

function sort() {
  hand.sortBy(hand.nextSort);
  turn.redraw();
}

export function showActions() {
  const { playing, choices, pickup, depth } = turn;
  const { you, call, settings, rules } = state;
  const hidden = you.seat === null || state.cover;
  const taking = depth > 0 && you.turn && !playing;
  const chosen = playing && hand.selected.size > 0;
  const plays = choices?.plays ?? [];
  const ready = !chosen && choices?.ready.length;
  const kinds = new Set(plays.map(({ kind }) => kind));
  const gains = [...new Set(plays.map(worth))];

  row.hidden = Boolean(hidden);
  show.draw({ enabled: you.draw, lit: you.draw && !taking });
  show.meld({
    enabled: chosen || ready,
    lit: plays.length || ready,
    word: kinds.size > 1 ? tc("a card", "Play") : VERBS[plays[0]?.kind ?? "meld"],
    detail:
      gains.length > 1
        ? t("up to {points}", { points: signed(Math.max(...gains)) })
        : gains.length > 0 && signed(gains[0]),
  });
  show.discard({ enabled: chosen, lit: choices?.discard && plays.length === 0 });
  show.pass({ enabled: call?.may_pass || you.pass });
  show.call({
    hidden: taking || rules.changes.rummy_call === false || Boolean(state.board?.last_turns.length),
    enabled: call?.may_call,
    lit: call?.may_call && (settings.calls !== "sharp" || call.winner !== null),
  });
  show.take({
    hidden: !taking,
    enabled: you.takes.includes(depth),
    lit: pickup?.move,
    name: tn("Take {count} card", "Take {count} cards", depth),
    word: t("Take"),
    detail: cardCount(depth),
  });
  const name = hand.nextSort === "suit" ? t("Sort by suit") : t("Sort by rank");
  show.sort({ hidden, enabled: true, name, word: t("Sort") });
  show.undo({ hidden: hidden || state.table.daily, enabled: you.undo });
  show.hint({ hidden: hidden || !settings.hints, enabled: mayHint(state) });
  show.skip({ hidden: !you.skip, enabled: true });
  showPrompt();
}

function showPrompt() {
  const { trouble, you, call } = state;
  flag(prompt, { yours: you.turn || call?.options.length });
  if (changed(words, trouble ?? state.prompt)) words.textContent = trouble ?? state.prompt;
  if (!changed(countdown, call?.window, call?.ends)) return;

  for (const running of countdown.getAnimations()) running.cancel();
  if (!call?.ends || !call.ms) return;
  const left = Math.max(call.ends - now(), 0);
  countdown.animate({ scale: [`${Math.min(left / call.ms, 1)} 1`, "0 1"] }, left);
}
