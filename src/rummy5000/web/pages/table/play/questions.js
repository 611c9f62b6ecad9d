// What the table asks before it plays: which reading, and whether the player really means it.

import { cardSymbol } from "../../../board/cards.js";
import { walkWithArrows } from "../../../board/group.js";
import { describeMeld, meldPicture } from "../../../board/meld-picture.js";
import { h, spoken } from "../../../shared/dom.js";
import { keepPlace } from "../../../shared/taps.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { answerTo, confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { listed, signed, t } from "../../../shared/words.js";
import { state } from "../page.js";
import { askBeforeDiscard, preferenceBox } from "../preferences.js";
import { FLOATING } from "./tips.js";

/** @import { CallOption, Meld, Play } from "../../../transport/types.js" */
/** @import { HintPlan } from "./hint.js" */

const PICTURE_ROOM = 290;
const ENDS = { low: t("At the low end"), high: t("At the high end") };

/** Aborted when the position changes, which closes any question about it. */
let position = new AbortController();

/** The position has changed, so an answer would be about cards that have gone. */
export function dropQuestion() {
  const dialog = document
    .querySelector("dialog[open] :is(.readings, .question)")
    ?.closest("dialog");
  if (dialog) keepPlace(dialog, () => t("The game moved on before you answered."));
  position.abort();
  position = new AbortController();
}

/** What a play adds. A stolen wild counts, as it is there to be played again. @param {Play} play */
export const worth = ({ points, wild_points }) => points + wild_points;

/** @param {Play} play */
export function playName(play) {
  const gain = { points: signed(worth(play)) };
  if (play.kind === "steal") return t("Steal the wild {points}", gain);
  if (play.kind === "lay") return t("Lay off {points}", gain);
  return play.picture.kind === "run" ? t("New run {points}", gain) : t("New set {points}", gain);
}

/**
 * @param {Play[]} plays What the selected cards can do.
 * @param {Play[]} ready If they can do nothing, the melds that the hand holds ready.
 * @param {HintPlan | null} plan
 */
export function pickPlay(plays, ready, plan) {
  const title = plays.length > 0 ? t("Which way?") : t("Ready to meld");
  return pick(title, [...plays, ...ready], plan, playName);
}

/**
 * @param {CallOption[]} options
 * @param {HintPlan | null} plan
 */
export function pickCall(options, plan) {
  return pick(t("Which way?"), options, plan, ({ end }) => (end ? ENDS[end] : t("On the set")));
}

export function confirmFloat() {
  const title = t("Play your last card?");
  const warning = t("With nothing to discard you float, and Undo cannot take it back.");
  const text = h("span", { class: "question" }, warning, " ", FLOATING);
  const answers = { no: t("Keep a card"), yes: t("Play and float") };
  return confirmDialog({ title, text, ...answers, until: position.signal });
}

/**
 * @param {string} card
 * @param {"wild" | "playable"} warning
 */
export async function confirmDiscard(card, warning) {
  if (!askBeforeDiscard.get()) return true;
  const wild = warning === "wild";
  const fitting = state.board?.last_turns.length
    ? t("It fits a meld on the table, and this is your last turn.")
    : state.rules.changes.rummy_call === false
      ? t("It fits a meld on the table, so another player could take it.")
      : t("It fits a meld on the table, so another player could call “Rummy!” and score it.");
  const words = wild ? t("It can stand for any card, and whoever plays it scores it.") : fitting;
  const title = wild ? t("Discard a wild?") : t("Discard the {card}?", { card: cardSymbol(card) });
  const text = [
    h("span", { class: "line question question-card" }, cardElement(card, { wild }), words),
    preferenceBox(t("Ask me about these discards"), askBeforeDiscard),
  ];
  const answers = { no: t("Keep it"), yes: t("Discard anyway") };
  return confirmDialog({ title, text, ...answers, until: position.signal });
}

/**
 * @template {{ picture: Meld, thieves: string[] | null, wild_points?: number }} Option
 * @param {string} title
 * @param {Option[]} options
 * @param {HintPlan | null} plan
 * @param {(option: Option) => string} caption
 * @returns {Promise<Option | null>}
 */
async function pick(title, options, plan, caption) {
  // A wild can fit in more places than a phone shows, so the hint's comes first.
  const advised = options.find((option) => plan?.advises(option));
  const ordered = [...new Set([advised ?? options[0], ...options])];
  const buttons = ordered.map((option, place) => {
    const { picture, thieves, wild_points } = option;
    const cardWidth = Math.min(48, Math.floor(PICTURE_ROOM / (0.65 * picture.cards.length + 0.9)));
    const onclick = () => dialog.close(String(place));
    return h(
      "button",
      { class: "reading column", type: "button", autofocus: place === 0, onclick },
      meldPicture(picture, state.seats, { cardWidth, plain: true }),
      caption(option),
      thieves && h("small", {}, risk(thieves)),
      wild_points ? h("small", {}, t("Once you play that wild again.")) : null,
      option === advised && h("span", { class: "badge" }, t("Hint")),
      spoken(describeMeld(picture, state.seats)),
    );
  });
  const group = h("div", { class: "readings row" }, buttons);
  walkWithArrows(group);
  const dialog = openDialog(title, group);
  const place = await answerTo(dialog, position.signal);
  return place ? ordered[Number(place)] : null;
}

/** @param {string[]} thieves */
function risk(thieves) {
  if (thieves.length === 0) return t("Nothing can steal it.");
  return t("The {cards} could steal it.", { cards: listed(thieves.map(cardSymbol), "or") });
}
