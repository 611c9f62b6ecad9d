// The live table: the board, with everything that a player does at it.

import { flag } from "../../board/group.js";
import { h } from "../../shared/dom.js";
import { DOUBLE_TAP_MS } from "../../shared/taps.js";
import { iconButton } from "../../shared/widgets/controls.js";
import { t } from "../../shared/words.js";
import { openMenu, paceAt } from "./menu.js";
import { Actions } from "./play/actions.js";
import { Captions } from "./play/captions.js";
import { allowDragging } from "./play/drag.js";
import { Hand } from "./play/hand.js";
import { allowKeys } from "./play/keys.js";
import { Log } from "./play/log.js";
import { Turn } from "./play/turn.js";
import { ScoreScreen } from "./score/score.js";
import { soundChange } from "./sounds.js";

/** @import { Board, Hint } from "../../board/board.js" */
/** @import { State, TableEvent, TablePage } from "../../transport/types.js" */

const LAST_CARD_MS = 1100;

export class Screen {
  /** @type {HTMLDialogElement | null} */
  menu = null;
  /** @type {Hint | null} */
  #pointedAt = null;
  #log = new Log();
  #page;
  #board;
  #hand;
  #turn;
  #actions;
  #captions;
  #score;

  /**
   * @param {TablePage} page
   * @param {Board} board
   * @param {State} state
   */
  constructor(page, board, state) {
    const redraw = () => this.#draw([]);
    const skip = () => this.#skip();
    const hand = new Hand(page.id);
    const turn = new Turn(page, hand, state, redraw);
    this.#page = page;
    this.#board = board;
    this.#hand = hand;
    this.#turn = turn;
    this.#actions = new Actions(page, board, hand, turn, { redraw, skip });
    this.#captions = new Captions(redraw, () => turn.closeNote());
    this.#score = new ScoreScreen(page, board.root);

    board.presses = {
      card: (place) => turn.toggle(hand.held[place]),
      pile: (depth) => turn.touchPile(depth),
      meld: (meld) => turn.touchMeld(meld),
      stock: () => turn.draw(),
    };
    allowDragging(board, hand, turn, redraw);
    allowKeys(board, hand, turn, redraw);
    // Turning a phone can leave a tip without room.
    addEventListener("resize", redraw);
    board.root.addEventListener("click", ({ target }) => {
      const ownBusiness =
        ".hand button, .tool, .bar, .log, .captions, .plate-extras, .cover button";
      if (target instanceof Element && !target.closest(ownBusiness)) skip();
    });

    const showMenu = () => {
      this.menu = openMenu(page, turn.state);
    };
    board.slots.bar.append(iconButton("menu", t("Menu"), showMenu), this.#log.icon);
    board.slots.log.append(this.#log.button);
    board.slots.captions.append(this.#captions.element);
    board.root.prepend(h("h1", { class: "visually-hidden" }, t("The table")));
    board.slots.prompt.after(page.slots.cover);
    board.root.after(this.#score.element, this.#log.voice);
  }

  /**
   * @param {State} state
   * @param {TableEvent[]} events
   * @param {boolean} live The events have only just happened, rather than while the line was down.
   */
  show(state, events, live) {
    const before = this.#turn.state;
    const undone = events.some(({ kind }) => kind === "undo");
    if (state.at !== before.at) this.#pointedAt = null;
    this.#actions.guardLateTaps(state, events);
    this.#hand.follow(state, undone);
    this.#turn.follow(state);
    this.#log.follow(state, events, live);
    this.#board.root.hidden = state.phase === "lobby";
    this.#page.slots.lobby.hidden = state.phase !== "lobby";
    flag(this.#board.root, { covered: state.cover });
    this.#board.pace = paceAt(state);
    this.#draw(live ? events : []);
    const hadFocus = this.#score.element.contains(document.activeElement);
    this.#score.show(state, live ? Math.max(LAST_CARD_MS * this.#board.motion, DOUBLE_TAP_MS) : 0);
    if (hadFocus && this.#score.element.hidden)
      this.#board.slots.actions.querySelector("button")?.focus();
    if (!live) return;
    soundChange(before, state, events);
    for (const { seat, beat } of events) {
      const lost = seat !== null && beat?.some((caller) => state.you.seats.includes(caller));
      if (lost)
        this.#page.say(
          t("{name} won the call, being nearer the discarder’s left.", {
            name: state.seats[seat].name,
          }),
        );
    }
  }

  /** @param {Hint | null} hint */
  highlight(hint) {
    this.#pointedAt = hint;
    this.#draw([]);
  }

  /** @param {TableEvent[]} events */
  #draw(events) {
    const { state } = this.#turn;
    if (state.phase === "lobby") return;
    const marks = this.#turn.marks();
    // These change how much room the cards have, so they come first.
    this.#actions.show();
    this.#captions.show(this.#turn, events);
    const scene = {
      seat: state.you.seat,
      seats: state.seats,
      totals: state.sheet.totals,
      target: state.rules.target,
      isRace: !(state.puzzle || state.table.daily || state.table.practice),
      rounds: Number(state.rules.changes.rounds ?? 0),
      round: state.round,
      board: state.board,
      melds: state.melds,
      hand: state.you.seat === null ? null : this.#hand.held.map(({ card }) => card),
      marks: { ...marks, hint: marks.hint ?? this.#pointedAt },
    };
    this.#board.show(scene, events);
    this.#captions.settle(this.#board.melds.crowded);
  }

  #skip() {
    this.#board.flights.finish();
    if (this.#turn.state.you.skip) this.#page.send({ type: "skip" }, { quiet: true });
  }
}
