// One-time tips: each is shown the first time that this browser meets the thing.

import { isWild, wildRanks } from "../../../board/cards.js";
import { setting } from "../../../shared/settings.js";
import { t } from "../../../shared/words.js";

/** @import { Choices, State, TableEvent } from "../../../transport/types.js" */

/**
 * @typedef {object} Tip
 * @property {string} title
 * @property {(state: State) => string} text
 * @property {(state: State, happened: string[], choices: Choices | null) => unknown} due
 */

export const FLOATING = t(
  "Each turn, draw a card. If it fits a meld, lay it off; if not, discard it to go out.",
);

const seen = setting("tips", /** @type {string[]} */ ([]));

/** The most pressing first. @type {Record<string, Tip>} */
const TIPS = {
  call: {
    title: t("“Rummy!”"),
    text: () =>
      t("When a discard fits a meld, anyone else may call it, score it and then discard."),
    due: ({ call }, happened) => call?.may_call || happened.includes("rummy"),
  },
  steal: {
    title: t("Stealing."),
    text: ({ rules }) =>
      rules.changes.stolen_wild === "keep"
        ? t("Put the real card into a meld and its wild is yours to keep.")
        : t("Put the real card into a meld and its wild is yours, to play again in the same turn."),
    due: (_, happened, choices) =>
      happened.includes("steal") || choices?.plays.some(({ kind }) => kind === "steal"),
  },
  float: {
    title: t("Floating:"),
    text: () => t("The last card was played, not discarded, so the round goes on."),
    due: ({ board, you }) => board?.floating.some((seat) => seat !== you.seat),
  },
  wild: {
    title: t("Wild cards."),
    text: ({ round }) =>
      t("This round {ranks} wear a W, and stand for any card in a meld.", {
        ranks: round ? wildRanks(round) : "",
      }),
    due: ({ hand, melds, round, you }) =>
      (you.seats.length > 1
        ? round?.wild_ranks.length
        : hand?.some((card) => isWild(card, round))) ||
      melds.some(({ cards }) => cards.some((laid) => laid.as)),
  },
};

export class Tips {
  /** @type {string[]} */
  #waiting = [];
  /** The tip that was last put before the player. @type {string | null} */
  #offered = null;

  /**
   * A tip that has been in sight during one of the player's turns goes when that turn ends.
   * @param {State} state
   * @param {TableEvent[]} events
   * @param {Choices | null} choices
   */
  follow(state, events, choices) {
    const own = state.you.seats;
    const ended = events.some(({ kind, seat }) => kind === "discard" && own.includes(seat ?? -1));
    if (ended && this.#offered === this.#waiting[0]) this.dismiss();
    if (state.table.lesson || state.puzzle || !["play", "call"].includes(state.phase)) return;

    const happened = events.map(({ kind }) => kind);
    // A tip outlasts the turn, so on a shared device none may come of what a hand holds.
    const selection = own.length > 1 ? null : choices;
    const due = Object.keys(TIPS).filter(
      (name) =>
        !this.#waiting.includes(name) &&
        TIPS[name].due(state, happened, selection) &&
        !seen.get().includes(name),
    );
    this.#waiting.unshift(...due);
  }

  /**
   * The tip to show now.
   * @param {State} state
   */
  offer(state) {
    const [name] = this.#waiting;
    if (!name) return null;
    this.#offered = name;
    return { title: TIPS[name].title, text: TIPS[name].text(state) };
  }

  /** The tip on offer has been shown in full, so it never comes again. */
  markSeen() {
    const name = this.#offered;
    if (name && !seen.get().includes(name)) seen.set([...seen.get(), name]);
  }

  dismiss() {
    this.#waiting.shift();
    this.#offered = null;
  }
}
