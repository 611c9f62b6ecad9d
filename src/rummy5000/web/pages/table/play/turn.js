// Select, then commit. What a selection can do is always the server's answer, never worked out here.

import { placesOf } from "../../../board/cards.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t, tn } from "../../../shared/words.js";
import { send, sendQuietly, state } from "../page.js";
import { markCards } from "../preferences.js";
import { hand } from "./hand.js";
import { HintPlan, mayHint } from "./hint.js";
import { confirmDiscard, confirmFloat, dropQuestion, pickCall, pickPlay } from "./questions.js";

/** @import { Marks } from "../../../board/board.js" */
/** @import { Slot } from "./hand.js" */
/** @import { Advice, Choices, Message, Pickup, Play, State } from "../../../transport/types.js" */

/** For so long after a window closes, a tap on its buttons is taken to be a late answer. */
const JUST_CLOSED_MS = 2000;

class Turn {
  /** How many discards are lifted. */
  depth = 0;
  /** What the selected cards can do. @type {Choices | null} */
  choices = null;
  /** What the lifted discards come with. @type {Pickup | null} */
  pickup = null;
  /** @type {HintPlan | null} */
  plan = null;
  thinking = false;
  /** The last window in which the player called or passed. @type {number | null} */
  answered = null;
  /** The position in which an action is under way. @type {number | null} */
  #busyAt = null;
  #acting = Promise.resolve();
  /** Each settles when the latest such question is answered. @type {Record<string, Promise<void> | null>} */
  #asked = {};
  /** The window that closed last, and when. */
  #closed = { window: 0, at: -Infinity };
  /** The screen puts its own here. */
  redraw = () => {};

  /** Whether the player has picked up, and so may meld or discard. */
  get playing() {
    return state.you.turn && state.board?.step !== "pickup";
  }

  /** @param {State | undefined} before */
  follow(before) {
    if (!before) return this.#select([]);
    if (state.cover) this.thinking = false;
    if (before.call && !state.call)
      this.#closed = { window: before.call.window, at: performance.now() };
    // The state that says who won comes before the answer to the call.
    const won = state.call?.may_call && state.call.winner !== null && before.call?.winner === null;
    if (won) this.#acting.then(() => this.call());
    const sameCover = !state.cover === !before.cover;
    if (state.at === before.at && state.you.turn === before.you.turn && sameCover) return;
    if (state.cover || !this.plan?.follow(state)) this.plan = null;
    dropQuestion();
    this.#lift(0);
    // Cards picked out while waiting stay picked out, for as long as they are held.
    this.#select([...hand.selected]);
    this.#readyStep();
  }

  /** @returns {Marks} */
  marks() {
    const { you, call, settings } = state;
    const { held, selected } = hand;
    const playable = markCards.get() ? you.playable : [];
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
      playable: places((slot) => playable.includes(slot.card)),
      groups: hand.groups.map((group) => places((slot) => group.includes(slot))),
      depth: this.depth,
      takes: you.takes,
      draw: you.draw,
      call: call?.winner === null && settings.calls !== "sharp",
      targets,
      hint: this.depth > 0 ? { melds: this.pickup?.melds } : this.plan?.step,
    };
  }

  /** @param {Slot} slot */
  toggle(slot) {
    const chosen = new Set(hand.selected);
    if (!chosen.delete(slot)) chosen.add(slot);
    this.select([...chosen]);
  }

  /** @param {Slot[]} slots */
  select(slots) {
    this.#lift(0);
    this.#select(slots);
    this.redraw();
  }

  /** @param {number} depth */
  lift(depth) {
    this.#lift(depth);
    this.redraw();
  }

  /** Put away the preview, or else the hint. */
  closeNote() {
    const previewing = this.depth > 0 && this.depth !== this.plan?.step.depth;
    this.#lift(0);
    if (previewing) return;
    this.plan = null;
    this.thinking = false;
  }

  /** A touch on a discard only ever looks at it. @param {number} depth */
  touchPile(depth) {
    this.lift(depth === this.depth ? 0 : depth);
  }

  /** @param {number} meld */
  touchMeld(meld) {
    if (state.call?.options.some((option) => option.meld === meld)) return this.call(meld);
    if (hand.selected.size > 0) return this.meld(meld);
  }

  draw() {
    return this.#act(() => (state.you.turn ? move(["draw"]) : this.#explain()));
  }

  take() {
    return this.#act(() => {
      const { pickup } = this;
      return pickup?.move ? move([pickup.move]) : this.#explain(pickup?.why_not);
    });
  }

  /** @param {number} [onto] A meld on the table. Otherwise the cards go wherever they can. */
  meld(onto) {
    return this.#act(async () => {
      if (!this.choices) return this.#explain();
      const plays = this.choices.plays.filter(({ meld }) => onto === undefined || meld === onto);
      const ready = onto === undefined ? this.choices.ready : [];
      if (plays.length + ready.length === 0) {
        if (hand.selected.size === 0) return this.#explain(t("Select the cards to meld first."));
        return this.#explain(this.choices.why_not ?? this.#elsewhere());
      }
      // A last card that may not be discarded leaves nothing to decide.
      const forced = state.hand?.length === 1 && !this.choices.discard;
      const play = plays.length === 1 ? plays[0] : await pickPlay(plays, ready, this.plan);
      if (!play || (play.floats && !forced && !(await confirmFloat()))) return null;
      return move(this.plan?.movesFor(play, hand.selectedCards) ?? play.moves);
    });
  }

  discard() {
    return this.#act(async () => {
      if (!this.choices || hand.selected.size === 0) {
        return this.#explain(this.playing && t("Select a card to discard first."));
      }
      const { discard, discard_why_not, discard_warning } = this.choices;
      if (!discard) return this.#explain(discard_why_not);
      const [card] = hand.selectedCards;
      if (discard_warning && !(await confirmDiscard(card, discard_warning))) return null;
      return move([discard]);
    });
  }

  /** @param {number} [onto] */
  call(onto) {
    return this.#act(async () => {
      const { call } = state;
      if (!call) {
        // The server knows who won a call that has only just gone.
        if (this.#justClosed) return { type: "call", window: this.#closed.window };
        return this.#explain(t("Only a card that has just been discarded can be called."));
      }
      const { window, winner } = call;
      const options = call.options.filter(({ meld }) => onto === undefined || meld === onto);
      if (options.length === 1) return { type: "call", window, move: options[0].move };
      // The card is won first, and placed afterwards, so that choosing never loses it.
      if (winner === null || !call.may_call) return { type: "call", window, choose: true };
      const option = await pickCall(options, this.plan);
      return option && { type: "call", window, move: option.move };
    });
  }

  pass() {
    return this.#act(() => {
      const { window } = state.call ?? this.#closed;
      const late = this.#justClosed && this.answered !== window;
      if (state.call?.may_pass || late) return { type: "pass", window };
      return state.you.pass ? move(["pass"]) : this.#explain();
    });
  }

  get #justClosed() {
    return !state.call && performance.now() - this.#closed.at < JUST_CLOSED_MS;
  }

  undo() {
    return this.#act(() =>
      state.you.undo || state.table.daily
        ? { type: "undo" }
        : this.#explain(
            t("Undo takes back this turn’s plays and a take from the pile, never a draw."),
          ),
    );
  }

  async hint() {
    const { at } = state;
    if (!mayHint(state)) return this.#explain(t("Hints are for your own turn."));
    if (this.thinking) return;
    if (!this.plan) {
      this.thinking = true;
      this.select([]);
      const answer = await send({ type: "hint", at });
      const wanted = this.thinking && at === state.at && answer.type === "answer";
      this.thinking = false;
      if (wanted) this.plan = new HintPlan(/** @type {Advice} */ (answer).steps, state);
    }
    this.#readyStep();
    this.redraw();
  }

  /** Picks out the cards of the hint's next step, so that one press plays it. */
  #readyStep() {
    if (!this.plan) return;
    const { cards, depth } = this.plan.step;
    const { held } = hand;
    const places = placesOf(cards, hand.cards);
    this.#lift(depth ?? 0);
    this.#select(places.map((place) => held[place]));
  }

  /** @param {Slot[]} slots */
  #select(slots) {
    hand.selected = new Set(hand.held.filter((slot) => slots.includes(slot)));
    this.#ask("choices", this.playing && { cards: hand.selectedCards });
  }

  /** @param {number} depth */
  #lift(depth) {
    this.depth = depth;
    this.#ask("pickup", depth > 0 && state.you.turn && { depth });
  }

  /**
   * @param {"choices" | "pickup"} about Where the answer is kept. The last one is forgotten.
   * @param {{ cards: string[] } | { depth: number } | false} question
   */
  #ask(about, question) {
    this[about] = null;
    this.#asked[about] = null;
    if (!question) return;
    const asked = sendQuietly({ type: "ask", at: state.at, ...question }).then((answer) => {
      if (asked !== this.#asked[about] || answer.type !== "answer") return;
      this[about] = /** @type {any} */ (answer);
      this.redraw();
    });
    this.#asked[about] = asked;
  }

  /**
   * One action at a time, and only in the position that the player saw.
   * @param {() => Message | null | Promise<Message | null>} decide
   */
  #act(decide) {
    if (this.#busyAt !== state.at) this.#acting = this.#carryOut(decide);
    return this.#acting;
  }

  /** @param {() => Message | null | Promise<Message | null>} decide */
  async #carryOut(decide) {
    const { at, you } = state;
    this.#busyAt = at;
    try {
      await Promise.all(Object.values(this.#asked));
      const command = at === state.at && (await decide());
      if (!command) return;
      if ("window" in command) this.answered = command.window;
      const whose = you.seats.length > 1 && { seat: you.seat };
      const named = { ...command, ...("window" in command ? whose : { at }) };
      const answer = await send(named);
      if (answer.code === "lesson") this.select([]);
    } finally {
      if (this.#busyAt === at) this.#busyAt = null;
    }
  }

  /** @param {string | null | false} [reason] By default, what the table is waiting for. */
  #explain(reason) {
    if (reason || !state.you.skip) toast(reason || state.prompt);
    return null;
  }

  #elsewhere() {
    const plays = /** @type {Play[]} */ (this.choices?.plays);
    const count = hand.selected.size;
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

export const turn = new Turn();

/** @param {string[]} moves */
const move = (moves) => ({ type: "move", moves });
