// The buttons under the thumb, and the words above the hand that say which to press.

import { signed } from "../../../board/cards.js";
import { flag, spoken, unspoken } from "../../../board/group.js";
import { changed, h, icon } from "../../../shared/dom.js";
import { isResting, keepPlace } from "../../../shared/taps.js";
import { t, tn } from "../../../shared/words.js";
import { mayHint } from "./hint.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { Board } from "../../../board/board.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Turn } from "./turn.js" */
/** @import { State, TableEvent, TablePage } from "../../../transport/types.js" */

/**
 * @typedef {object} Look
 * @property {unknown} shown
 * @property {unknown} enabled A button that is not enabled still says why, when pressed.
 * @property {unknown} [lit] It is the natural next step.
 */

const SORTS = {
  suit: { name: t("Sort by suit"), word: t("Suit") },
  rank: { name: t("Sort by rank"), word: t("Rank") },
};

class Action {
  #enabled = false;

  /**
   * @param {Child} name
   * @param {string} key
   * @param {() => unknown} act
   * @param {{ picture?: Child }} [tool] Makes it a small button, beside the hand.
   */
  constructor(name, key, act, tool) {
    this.word = h("span", {}, name);
    this.element = h(
      "button",
      {
        class: tool ? "tool" : "button action",
        type: "button",
        hidden: true,
        "aria-keyshortcuts": key,
        "data-key": key,
        onclick: act,
        onrest: () => this.#mark(),
      },
      tool?.picture,
      this.word,
    );
  }

  /** @param {Look} look */
  show({ shown, enabled, lit }) {
    this.#enabled = Boolean(enabled);
    this.element.hidden = !shown;
    this.element.classList.toggle("button-primary", Boolean(lit));
    this.#mark();
  }

  #mark() {
    flag(this.element, { off: !this.#enabled, once: this.#enabled });
    this.element.setAttribute("aria-disabled", String(!this.#enabled || isResting(this.element)));
  }
}

export class Actions {
  #words = h("p", { role: "status" });
  #countdown = h("span", { class: "countdown" });
  #prompt = h("div", { class: "prompt" }, this.#words, this.#countdown);
  /** What the selected cards would score. */
  #gain = h("small", { "aria-hidden": true });
  #page;
  #board;
  #hand;
  #turn;

  /**
   * @param {TablePage} page
   * @param {Board} board
   * @param {Hand} hand
   * @param {Turn} turn
   * @param {{ redraw: () => void, skip: () => void }} table
   */
  constructor(page, board, hand, turn, { redraw, skip }) {
    this.#page = page;
    this.#board = board;
    this.#hand = hand;
    this.#turn = turn;

    /** @param {"suit" | "rank"} sort @param {string} key @param {string} glyphs */
    const sorter = (sort, key, glyphs) => {
      const picture = h("span", { class: "tool-glyphs", "aria-hidden": true }, glyphs);
      const act = () => {
        hand.sortBy(sort);
        redraw();
      };
      return new Action([spoken(SORTS[sort].name), unspoken(SORTS[sort].word)], key, act, {
        picture,
      });
    };
    // "Pass" takes the place of "Discard", so that a stray second tap on it never draws.
    this.main = {
      draw: new Action(t("Draw"), "D", () => turn.draw()),
      take: new Action("", "T", () => turn.take()),
      meld: new Action(t("Meld"), "M", () => turn.meld()),
      discard: new Action(t("Discard"), "X", () => turn.discard()),
      call: new Action(t("Rummy!"), "R", () => turn.call()),
      pass: new Action(t("Pass"), "P", () => turn.pass()),
    };
    this.tools = {
      suit: sorter("suit", "S", "♠\ufe0e♥\ufe0e"),
      rank: sorter("rank", "K", "789"),
      undo: new Action(t("Undo"), "U", () => turn.undo(), { picture: icon("undo") }),
      hint: new Action(t("Hint"), "H", () => turn.hint(), { picture: icon("hint") }),
    };
    this.skip = new Action(t("Skip"), "N", skip, {});

    /** @param {Record<string, Action>} actions */
    const elements = (actions) => Object.values(actions).map((action) => action.element);
    board.slots.actions.prepend(...elements(this.main));
    board.slots.tools.append(...elements(this.tools));
    board.slots.prompt.append(this.#prompt);
    this.#prompt.append(this.skip.element);
    this.main.meld.word.append(this.#gain);
  }

  show() {
    const focused = document.activeElement;
    this.#showButtons();
    this.#showPrompt();
    if (focused instanceof HTMLElement && focused.hidden) {
      this.#board.hand.buttons[0]?.focus({ preventScroll: true });
    }
  }

  /**
   * Before a new state is drawn: a finger on its way to "Rummy!" or "Pass" must not land on "Draw".
   * Under Sharp eyes the buttons never move, and the server answers a late call.
   * @param {State} state
   * @param {TableEvent[]} events
   */
  guardLateTaps({ call, seats, settings }, events) {
    const open = this.#turn.state.call;
    if (!open?.may_call || settings.calls === "sharp" || this.#turn.answered === open.window)
      return;
    if (call?.window === open.window && call.may_call) return;
    const winner = events.find(({ kind }) => kind === "rummy")?.seat ?? call?.winner ?? null;
    const why = () =>
      winner === null
        ? t("Too late: that discard can no longer be called.")
        : t("Too late: {name} got that “Rummy!” before you.", { name: seats[winner].name });
    for (const action of [this.main.call, this.main.pass]) keepPlace(action.element, why);
  }

  #showButtons() {
    const { state, playing, choices, pickup, depth } = this.#turn;
    const { you, call, settings, rules } = state;
    const seated = you.seat !== null && !state.cover;
    const sharp = settings.calls === "sharp" && rules.changes.rummy_call !== false;
    const calling = call?.may_call && (!sharp || call.winner !== null);
    const taking = depth > 0 && you.turn && !playing;
    const usual = seated && !calling && !taking && !you.pass;
    const chosen = playing && this.#hand.selected.size > 0;
    const plays = choices?.plays ?? [];
    const { draw, take, meld, discard, call: rummy, pass } = this.main;

    draw.show({
      shown: seated && !calling && !you.pass,
      enabled: you.draw,
      lit: you.draw && !taking,
    });
    take.show({ shown: taking, enabled: you.takes.includes(depth), lit: pickup?.move });
    take.word.textContent = tn("Take {count} card", "Take {count} cards", depth);
    const ready = Boolean(choices?.ready.length);
    meld.show({
      shown: usual,
      enabled: chosen || ready,
      lit: plays.length > 0 || (ready && !chosen),
    });
    const sure = plays.length > 0 && plays.every(({ points }) => points === plays[0].points);
    this.#gain.textContent = sure && plays[0].points > 0 ? signed(plays[0].points) : "";
    discard.show({ shown: usual, enabled: chosen, lit: choices?.discard && plays.length === 0 });
    rummy.show({ shown: calling || (seated && sharp), enabled: call?.may_call, lit: calling });
    pass.show({ shown: call?.may_pass || you.pass, enabled: true });

    flag(this.#board.slots.actions, { four: usual && sharp });

    const { suit, rank, undo, hint } = this.tools;
    for (const [sort, action] of Object.entries({ suit, rank })) {
      action.show({ shown: seated, enabled: true });
      action.element.setAttribute("aria-pressed", String(this.#hand.sort === sort));
    }
    undo.show({ shown: seated && !state.table.daily, enabled: you.undo });
    undo.element.title = you.undo ?? "";
    hint.show({ shown: seated && settings.hints, enabled: mayHint(state) });
    this.skip.show({ shown: you.skip, enabled: true });
  }

  #showPrompt() {
    const { prompt, trouble, you, call } = this.#turn.state;
    flag(this.#prompt, { yours: you.turn || call?.options.length });
    if (changed(this.#words, trouble ?? prompt)) this.#words.textContent = trouble ?? prompt;
    if (!changed(this.#countdown, call?.window, call?.ends)) return;

    for (const running of this.#countdown.getAnimations()) running.cancel();
    if (!call?.ends || !call.ms) return;
    const left = Math.max(call.ends - this.#page.now(), 0);
    this.#countdown.animate({ scale: [`${Math.min(left / call.ms, 1)} 1`, "0 1"] }, left);
  }
}
