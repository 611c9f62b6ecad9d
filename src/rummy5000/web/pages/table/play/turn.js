// Select, then commit. What a selection can do is always the server's answer, never worked out here.

import { isWild, rankOf } from "../../../board/cards.js";
import { t, tn } from "../../../shared/words.js";
import { confirmDiscard, confirmFloat, dropQuestion, pickCall, pickPlay } from "./questions.js";

/** @import { Marks } from "../../../board/board.js" */
/** @import { Hand, Slot } from "./hand.js" */
/** @import { Advice, Choices, Message, Pickup, Play, State, TablePage } from "../../../transport/types.js" */

export class Turn {
  /** How many discards are lifted. */
  depth = 0;
  /** What the selected cards can do. @type {Choices | null} */
  choices = null;
  /** What the lifted discards come with. @type {Pickup | null} */
  pickup = null;
  /** @type {Advice | null} */
  advice = null;
  thinking = false;
  /** The position in which an action is under way. @type {number | null} */
  #busyAt = null;
  /** Settles when the question about the latest selection is answered. */
  #asked = Promise.resolve();
  #page;
  #hand;
  #redraw;

  /**
   * @param {TablePage} page
   * @param {Hand} hand
   * @param {State} state
   * @param {() => void} redraw
   */
  constructor(page, hand, state, redraw) {
    this.#page = page;
    this.#hand = hand;
    this.state = state;
    this.#redraw = redraw;
  }

  /** Whether the player has picked up, and so may meld or discard. */
  get playing() {
    return this.state.you.turn && this.state.board?.step !== "pickup";
  }

  /** @param {State} state */
  follow(state) {
    if (state.at !== this.state.at || state.you.turn !== this.state.you.turn) {
      this.#choose([], 0);
      this.advice = null;
      dropQuestion();
    }
    this.state = state;
  }

  /** @returns {Marks} */
  marks() {
    const { you, call, settings } = this.state;
    const { held, selected } = this.#hand;
    /** @param {(slot: Slot) => boolean} test */
    const places = (test) => held.flatMap((slot, place) => (test(slot) ? [place] : []));

    const targets = new Map(call?.options.map(({ meld }) => [meld, t("Fits")]));
    for (const { kind, meld } of this.choices?.plays ?? []) {
      if (kind === "steal") targets.set(meld, t("Steal"));
      else if (kind === "lay" && !targets.has(meld)) targets.set(meld, t("Lay off"));
    }
    return {
      selected: places((slot) => selected.has(slot)),
      fresh: places((slot) => slot.fresh),
      depth: this.depth,
      takes: you.takes,
      draw: you.draw,
      call: Boolean(call) && settings.calls !== "sharp",
      targets,
      hint: this.advice,
    };
  }

  /** @param {Slot} slot */
  toggle(slot) {
    const chosen = new Set(this.#hand.selected);
    if (!chosen.delete(slot)) chosen.add(slot);
    this.select([...chosen]);
  }

  /** @param {Slot[]} slots */
  select(slots) {
    this.#choose(
      slots.filter((slot) => slot.held),
      0,
    );
    const cards = this.#hand.selectedCards;
    if (cards.length > 0 && this.playing) {
      this.#ask({ cards }, (answer) => {
        this.choices = answer;
      });
    }
    this.#redraw();
  }

  /** @param {number} depth */
  lift(depth) {
    this.#choose([], depth);
    if (depth > 0 && this.state.you.turn) {
      this.#ask({ depth }, (answer) => {
        this.pickup = answer;
      });
    }
    this.#redraw();
  }

  /** @param {number} depth */
  touchPile(depth) {
    if (depth === 1 && this.state.call?.may_call) return this.call();
    if (this.playing && this.#hand.selected.size === 1) return this.discard();
    return this.lift(depth === this.depth ? 0 : depth);
  }

  /** @param {number} meld */
  touchMeld(meld) {
    if (this.state.call?.options.some((option) => option.meld === meld)) return this.call(meld);
    if (this.#hand.selected.size > 0) return this.meld(meld);
  }

  draw() {
    return this.#act(({ you }) => (you.turn ? move(["draw"]) : this.#explain()));
  }

  take() {
    return this.#act(() => {
      const { pickup } = this;
      return pickup?.move ? move([pickup.move]) : this.#explain(pickup?.why_not);
    });
  }

  /** @param {number} [onto] A meld on the table. Otherwise the cards go wherever they can. */
  meld(onto) {
    return this.#act(async (state) => {
      if (!this.choices) return this.#explain(this.playing && t("Select the cards to meld first."));
      const plays = this.choices.plays.filter(({ meld }) => onto === undefined || meld === onto);
      if (plays.length === 0) return this.#explain(this.choices.why_not ?? this.#elsewhere());
      // A last card that may not be discarded leaves nothing to decide.
      const forced = state.hand?.length === 1 && !this.choices.discard;
      const play = plays.length === 1 ? plays[0] : await pickPlay(plays, state);
      if (!play || (play.floats && !forced && !(await confirmFloat()))) return null;
      return move(play.moves);
    });
  }

  discard() {
    return this.#act(async (state) => {
      if (!this.choices) return this.#explain(this.playing && t("Select a card to discard first."));
      const { discard, discard_why_not, discard_warning } = this.choices;
      if (!discard) return this.#explain(discard_why_not);
      const [card] = this.#hand.selectedCards;
      if (discard_warning && !(await confirmDiscard(card, discard_warning, state))) return null;
      return move([discard]);
    });
  }

  /** @param {number} [onto] */
  call(onto) {
    return this.#act(async (state) => {
      const { call, settings, round } = state;
      if (!call) return this.#explain(t("Only a card that has just been discarded can be called."));
      const command = { type: "call", window: call.window };
      const options = call.options.filter(({ meld }) => onto === undefined || meld === onto);
      // In a race a question would lose the call, so the card goes to the first place it fits.
      const readings = isWild(call.card, round) || rankOf(call.card) === "A";
      const asks = readings && options.length > 1 && settings.calls === "relaxed";
      const option = asks ? await pickCall(options, state) : options[0];
      return asks && !option ? null : { ...command, move: option?.move };
    });
  }

  pass() {
    return this.#act(({ call }) => (call ? { type: "pass", window: call.window } : move(["pass"])));
  }

  undo() {
    return this.#act(({ you }) =>
      you.undo
        ? { type: "undo" }
        : this.#explain(
            t("Undo takes back this turn’s plays and a take from the pile, never a draw."),
          ),
    );
  }

  async hint() {
    const { at, you } = this.state;
    if (!you.turn) return this.#explain(t("Hints are for your own turn."));
    if (this.thinking) return;
    this.thinking = true;
    this.select([]);
    const answer = await this.#page.send({ type: "hint", at });
    this.thinking = false;
    if (answer.type === "answer" && at === this.state.at) this.advice = /** @type {any} */ (answer);
    this.#redraw();
  }

  /**
   * @param {Slot[]} slots
   * @param {number} depth
   */
  #choose(slots, depth) {
    this.#hand.selected = new Set(slots);
    this.depth = depth;
    this.choices = null;
    this.pickup = null;
    this.#asked = Promise.resolve();
  }

  /**
   * @param {{ cards: string[] } | { depth: number }} question
   * @param {(answer: any) => void} keep
   */
  #ask(question, keep) {
    const asked = this.#page
      .send({ type: "ask", at: this.state.at, ...question }, { quiet: true })
      .then((answer) => {
        if (asked !== this.#asked || answer.type !== "answer") return;
        keep(answer);
        this.#redraw();
      });
    this.#asked = asked;
  }

  /**
   * One action at a time, and only in the position that the player saw.
   * @param {(state: State) => Message | null | Promise<Message | null>} decide
   */
  async #act(decide) {
    const { state } = this;
    if (this.#busyAt === state.at) return;
    this.#busyAt = state.at;
    try {
      await this.#asked;
      const command = state.at === this.state.at && (await decide(state));
      if (!command) return;
      const named = "window" in command ? command : { ...command, at: state.at };
      const answer = await this.#page.send(named);
      if (answer.code === "lesson") this.select([]);
    } finally {
      if (this.#busyAt === state.at) this.#busyAt = null;
    }
  }

  /** @param {string | null | false} [reason] By default, what the table is waiting for. */
  #explain(reason) {
    if (reason || !this.state.you.skip) this.#page.say(reason || this.state.prompt);
    return null;
  }

  #elsewhere() {
    const plays = /** @type {Play[]} */ (this.choices?.plays);
    const count = this.#hand.selected.size;
    return plays[0].kind === "meld"
      ? tn(
          "That card does not fit that meld. Press Meld for a new one.",
          "Those cards do not fit that meld. Press Meld for a new one.",
          count,
        )
      : tn(
          "That card does not fit that meld. Try one that is lit.",
          "Those cards do not fit that meld. Try one that is lit.",
          count,
        );
  }
}

/** @param {string[]} moves */
const move = (moves) => ({ type: "move", moves });
