// What the table asks before it plays: which reading, and whether the player really means it.

import { cardSymbol, signed } from "../../../board/cards.js";
import { spoken, walkWithArrows } from "../../../board/group.js";
import { describeMeld, meldPicture } from "../../../board/meld-picture.js";
import { h } from "../../../shared/dom.js";
import { keepPlace } from "../../../shared/taps.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { listed, t } from "../../../shared/words.js";
import { askBeforeDiscard, preferenceBox } from "../preferences.js";
import { FLOATING } from "./tips.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { CallOption, Meld, Play, State } from "../../../transport/types.js" */
/** @import { HintPlan } from "./hint.js" */

const PICTURE_ROOM = 290;
const ENDS = { low: t("At the low end"), high: t("At the high end") };

/** Aborts the question that is open. @type {AbortController | null} */
let open = null;

/** The position has changed, so an answer would be about cards that have gone. */
export function dropQuestion() {
  const dialog = open && document.querySelector("dialog[open]");
  if (dialog) keepPlace(dialog, () => t("The game moved on before you answered."));
  open?.abort();
}

/**
 * @template Answer
 * @param {(until: AbortSignal) => Promise<Answer>} question
 */
function ask(question) {
  open = new AbortController();
  return question(open.signal).finally(() => {
    open = null;
  });
}

/**
 * @param {Play[]} plays What the selected cards can do.
 * @param {Play[]} ready If they can do nothing, the melds that the hand holds ready.
 * @param {State} state
 * @param {HintPlan | null} plan
 */
export function pickPlay(plays, ready, state, plan) {
  const title = plays.length > 0 ? t("Which way?") : t("Ready to meld");
  return pick(title, [...plays, ...ready], state, plan, ({ kind, picture, points }) => {
    const gain = { points: signed(points) };
    if (kind === "steal") return t("Steal the wild");
    if (kind === "lay") return t("Lay off {points}", gain);
    return picture.kind === "run" ? t("New run {points}", gain) : t("New set {points}", gain);
  });
}

/**
 * @param {CallOption[]} options
 * @param {State} state
 * @param {HintPlan | null} plan
 */
export function pickCall(options, state, plan) {
  return pick(t("Which way?"), options, state, plan, ({ end }) =>
    end ? ENDS[end] : t("On the set"),
  );
}

export function confirmFloat() {
  const title = t("Play your last card?");
  const text = [
    t("With nothing to discard you float, and Undo cannot take it back."),
    " ",
    FLOATING,
  ];
  const answers = { no: t("Keep a card"), yes: t("Play and float") };
  return ask((until) => confirmDialog({ title, text, ...answers, until }));
}

/**
 * @param {string} card
 * @param {"wild" | "playable"} warning
 * @param {State} state
 */
export async function confirmDiscard(card, warning, { rules }) {
  if (!askBeforeDiscard.get()) return true;
  const wild = warning === "wild";
  const fitting =
    rules.changes.rummy_call === false
      ? t("It fits a meld on the table, so another player could take it.")
      : t("It fits a meld on the table, so another player could call “Rummy!” and score it.");
  const words = wild ? t("It can stand for any card, and whoever plays it scores it.") : fitting;
  const title = wild ? t("Discard a wild?") : t("Discard the {card}?", { card: cardSymbol(card) });
  const text = [
    h("span", { class: "question-card" }, cardElement(card, { wild }), words),
    preferenceBox(t("Ask me about these discards"), askBeforeDiscard),
  ];
  const answers = { no: t("Keep it"), yes: t("Discard anyway") };
  return ask((until) => confirmDialog({ title, text, ...answers, until }));
}

/**
 * @template {{ picture: Meld, thieves: string[] | null }} Option
 * @param {string} title
 * @param {Option[]} options
 * @param {State} state
 * @param {HintPlan | null} plan
 * @param {(option: Option) => string} caption
 * @returns {Promise<Option | null>}
 */
function pick(title, options, { seats }, plan, caption) {
  // A wild can fit in more places than a phone shows, so the hint's comes first.
  const advised = options.find((option) => plan?.advises(option));
  const ordered = advised ? [advised, ...options.filter((other) => other !== advised)] : options;
  return choose(title, (answer) => {
    const buttons = ordered.map((option, place) => {
      const { picture, thieves } = option;
      const cardWidth = Math.min(
        48,
        Math.floor(PICTURE_ROOM / (0.65 * picture.cards.length + 0.9)),
      );
      return h(
        "button",
        {
          class: "reading",
          type: "button",
          autofocus: place === 0,
          onclick: () => answer(option),
        },
        meldPicture(picture, seats, { cardWidth, plain: true }),
        caption(option),
        thieves && h("small", {}, risk(thieves)),
        option === advised && h("span", { class: "badge" }, t("Hint")),
        spoken(describeMeld(picture, seats)),
      );
    });
    const group = h("div", { class: "readings" }, buttons);
    walkWithArrows(group);
    return group;
  });
}

/** @param {string[]} thieves */
function risk(thieves) {
  if (thieves.length === 0) return t("Nothing can steal it.");
  return t("The {cards} could steal it.", { cards: listed(thieves.map(cardSymbol), "or") });
}

/**
 * Resolves to null if the dialog is closed with no answer.
 * @param {string} title
 * @param {(answer: (value: any) => void) => Child} build
 */
function choose(title, build) {
  return ask(
    (until) =>
      new Promise((resolve) => {
        const dialog = openDialog(
          title,
          build((value) => {
            resolve(value);
            dialog.close();
          }),
        );
        dialog.addEventListener("close", () => resolve(null));
        until.addEventListener("abort", () => dialog.close());
      }),
  );
}
