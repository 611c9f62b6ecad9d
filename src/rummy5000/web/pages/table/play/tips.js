// One-time tips: each is shown the first time that this browser meets the thing.

import { isWild, wildRanks } from "../../../board/cards.js";
import { addOnce, setting } from "../../../shared/settings.js";
import { t } from "../../../shared/words.js";
import { state } from "../page.js";

/** @import { Choices, TableEvent } from "../../../transport/types.js" */

/**
 * @typedef {object} Tip
 * @property {string} title
 * @property {() => string} text
 * @property {(happened: string[], choices: Choices | null) => unknown} due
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
    due: (happened) => state.call?.may_call || happened.includes("rummy"),
  },
  steal: {
    title: t("Stealing."),
    text: () =>
      state.rules.changes.stolen_wild === "keep"
        ? t("Put the real card into a meld and its wild is yours to keep.")
        : t("Put the real card into a meld and its wild is yours, to play again in the same turn."),
    due: (happened, choices) =>
      happened.includes("steal") || choices?.plays.some(({ kind }) => kind === "steal"),
  },
  float: {
    title: t("Floating:"),
    text: () => t("The last card was played, not discarded, so the round goes on."),
    due: () => state.board?.floating.some((seat) => seat !== state.you.seat),
  },
  wild: {
    title: t("Wild cards."),
    text() {
      const ranks = state.round ? wildRanks(state.round) : "";
      return t("This round {ranks} wear a W, and stand for any card in a meld.", { ranks });
    },
    due() {
      const { hand, melds, round, you } = state;
      const held = hand?.some((card) => isWild(card, round));
      const met = you.seats.length > 1 ? round?.wild_ranks.length : held;
      return met || melds.some(({ cards }) => cards.some((laid) => laid.as));
    },
  },
};

/** @type {string[]} */
const waiting = [];
/** The tip that was last put before the player. @type {string | undefined} */
let offered;

/** Someone who has yet to finish a round. The first lesson explains the deal in its own words. */
export const isNewcomer = () => !state.table.lesson && !seen.get().includes("upcards");

/**
 * A tip that has been in sight during one of the player's turns goes when that turn ends.
 * @param {TableEvent[]} events
 * @param {Choices | null} choices
 */
export function followTips(events, choices) {
  const own = state.you.seats;
  const ended = events.some(({ kind, seat }) => kind === "discard" && own.includes(seat ?? -1));
  if (ended && offered === waiting[0]) dismissTip();
  if (state.result) addOnce(seen, "upcards");
  if (state.table.lesson || state.puzzle || !["play", "call"].includes(state.phase)) return;

  const happened = events.map(({ kind }) => kind);
  // A tip outlasts the turn, so on a shared device none may come of what a hand holds.
  const selection = own.length > 1 ? null : choices;
  const unmet = Object.keys(TIPS).filter((name) => ![...waiting, ...seen.get()].includes(name));
  waiting.unshift(...unmet.filter((name) => TIPS[name].due(happened, selection)));
}

export function tipOnOffer() {
  [offered] = waiting;
  return offered ? { title: TIPS[offered].title, text: TIPS[offered].text() } : null;
}

/** The tip on offer has been shown in full, so it never comes again. */
export const markTipSeen = () => offered && addOnce(seen, offered);

export function dismissTip() {
  waiting.shift();
  offered = undefined;
}
