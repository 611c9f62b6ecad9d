// A hint is a plan for the whole turn. It stays, a step at a time, while the player keeps to it.

import { sameCards } from "../../../board/cards.js";

/** @import { HintStep, Meld, State } from "../../../transport/types.js" */

/** Whether there is a choice before the player that a hint may speak of. @param {State} state */
export const mayHint = ({ you, call, settings }) =>
  you.turn || (Boolean(call?.may_call) && settings.calls !== "sharp");

export class HintPlan {
  #steps;
  #askedAt;
  #aboutCall;
  #place = 0;

  /**
   * @param {HintStep[]} steps
   * @param {State} state In which it was asked for.
   */
  constructor(steps, state) {
    this.#steps = steps;
    this.#askedAt = state.at;
    this.#aboutCall = Boolean(state.call);
  }

  get step() {
    return this.#steps[this.#place];
  }

  /** The step's number, and what follows it. */
  get outline() {
    const later = this.#steps.slice(this.#place + 1).map(({ text }) => text);
    return { number: this.#place + 1, later };
  }

  /**
   * Goes by the cards and not by what was pressed, so it also follows an undo, or another tab.
   * @param {State} state
   * @returns {boolean} Whether the position is still one of the plan's.
   */
  follow(state) {
    if (state.at === this.#askedAt) return true;
    if (!state.you.turn) return false;
    const places = this.#steps.map((_, place) => place).reverse();
    const found = places.find((place) => this.#comesNext(place, state));
    this.#place = found ?? 0;
    return found !== undefined;
  }

  /** @param {{ picture: Meld }} option One of the readings under "Which way?". */
  advises({ picture }) {
    return leaves(this.step, picture);
  }

  /**
   * Two wilds make the same meld either way round, but later steps count on where each one lies.
   * @param {{ picture: Meld }} play
   * @param {string[]} cards Those that make it.
   * @returns {string[] | undefined} The hint's own moves, if this is its play.
   */
  movesFor(play, cards) {
    return this.advises(play) && sameCards(cards, this.step.cards) ? this.step.moves : undefined;
  }

  /** @param {number} place @param {State} state */
  #comesNext(place, { hand, melds, board }) {
    if (!sameCards(this.#steps[place].hand, hand ?? [])) return false;
    if (place === 0) return !this.#aboutCall;
    const before = this.#steps[place - 1];
    return (
      board?.step !== "pickup" && (!before.leaves || melds.some((meld) => leaves(before, meld)))
    );
  }
}

/** @param {HintStep} step @param {Meld} meld */
function leaves({ leaves, melds }, { number, cards }) {
  const roles = cards.map((card) => (card.as ? `=${card.as}` : card.card));
  return Boolean(leaves && sameCards(leaves, roles)) && melds.every((onto) => onto === number);
}
