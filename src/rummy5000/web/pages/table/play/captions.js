// The note on the felt: a preview of a pickup, a hint, a tip, or what floating means. One at a time.

import { cardSymbol, isWild } from "../../../board/cards.js";
import { changed, fill, h, icon, listItems } from "../../../shared/dom.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { button, iconButton } from "../../../shared/widgets/controls.js";
import { t, tn } from "../../../shared/words.js";
import { board, state } from "../page.js";
import { dismissTip, FLOATING, followTips, markTipSeen, tipOnOffer } from "./tips.js";
import { turn } from "./turn.js";

/**
 * @typedef {object} Note
 * @property {"preview" | "refusal" | "hint" | "tip" | "folded" | "info"} kind
 * @property {string} title
 * @property {string} text
 * @property {string} [card] Pictured beside the words.
 * @property {{ number: number, later: string[] }} [outline] A hint's step, and those to come.
 */

const MOST_NAMED = 5;

const element = h("div", { class: "notes", "aria-live": "polite" });
board.slots.captions.append(element);
/** By title, the tips that found no room, and whether the player has opened them anyway. */
const squeezed = /** @type {Map<string, "folded" | "opened">} */ (new Map());
/** @type {Note | null} */
let note = null;
/** The round in which the player closed the note on floating. @type {number | undefined} */
let floatingClosed;

/** @param {import("../../../transport/types.js").TableEvent[]} events */
export function showCaption(events) {
  followTips(events, turn.choices);
  if (state.melds.length === 0) squeezed.clear();
  // While the next depth is being asked about, the last preview stays, so that nothing jumps.
  if (turn.depth > 0 && state.you.turn && !turn.pickup) return;
  note = hint() ?? preview() ?? floating() ?? tip();
  if (changed(element, note)) fill(element, note && picture(note));
}

/** Once the cards are laid out: a tip that leaves the melds too little room folds into a button. */
export function settleCaption() {
  if (note?.kind !== "tip") return;
  if (!board.melds.crowded || squeezed.has(note.title)) return markTipSeen();
  squeezed.set(note.title, "folded");
  turn.redraw();
}

/** @param {Note} shown */
function picture({ kind, title, text, card, outline }) {
  if (kind === "folded") {
    const open = () => {
      squeezed.set(title, "opened");
      turn.redraw();
      element.querySelector("button")?.focus();
    };
    return button([icon("info"), t("Tip")], open, { class: "button-primary folded-tip" });
  }
  const dismiss = () => {
    if (kind === "tip") dismissTip();
    else if (kind === "info") floatingClosed = state.round?.number;
    else turn.closeNote();
    turn.redraw();
  };
  const sign = card
    ? cardElement(card, { wild: isWild(card, state.round), small: true, decorative: true })
    : icon(kind === "hint" ? "hint" : "info");
  const words = [h("p", {}, h("b", {}, title), " ", text), " ", outline && laterSteps(outline)];
  return h(
    "div",
    { class: `note note-${kind} line paper` },
    sign,
    h("div", { class: "grow" }, words),
    kind === "tip" ? button(t("Got it"), dismiss) : iconButton("close", t("Close"), dismiss),
  );
}

/**
 * On a phone they start folded, to leave the melds their room.
 * @param {{ number: number, later: string[] }} outline
 */
function laterSteps({ number, later }) {
  if (later.length === 0) return null;
  const steps = listItems(later);
  return h(
    "details",
    { class: "hint-steps", open: board.root.dataset.shape === "round" },
    h("summary", {}, tn("{count} more step", "{count} more steps", later.length)),
    h("ol", { start: number + 1, "aria-label": t("The rest of the turn") }, steps),
  );
}

/** @returns {Note | null} */
function preview() {
  const { depth, pickup } = turn;
  if (depth === 0 || !state.board) return null;
  const [card, ...above] = state.board.pile.slice(-depth);
  const title = comesWith(cardSymbol(card), above.map(cardSymbol));
  if (pickup?.why_not) return { kind: "refusal", card, title, text: pickup.why_not };
  let text = t("You may keep it in your hand.");
  if (!pickup) text = t("The pile can be taken at the start of a turn.");
  if (pickup?.debt) {
    const values = { card: cardSymbol(pickup.debt), way: pickup.way_text ?? "" };
    text = t("You must meld the {card} this turn. One way: {way}", values);
  }
  return { kind: "preview", card, title, text };
}

/** @param {string} card @param {string[]} above */
function comesWith(card, above) {
  const count = above.length;
  if (count === 0) return t("The {card} alone.", { card });
  return count > MOST_NAMED
    ? tn("The {card} comes with {count} card.", "The {card} comes with {count} cards.", count, {
        card,
      })
    : t("The {card} comes with {cards}.", { card, cards: above.join(" ") });
}

/** @returns {Note | null} */
function hint() {
  const { plan, thinking, depth } = turn;
  if (thinking) return { kind: "hint", title: t("Hint:"), text: t("Thinking…") };
  // A look at other discards than the hint's gets its preview.
  if (!plan || (depth > 0 && depth !== plan.step.depth)) return null;
  const title = t("Hint: {step}.", { step: plan.step.text });
  return { kind: "hint", title, text: plan.step.reason, outline: plan.outline };
}

/** @returns {Note | null} */
function floating() {
  const { you, table, result, cover, round } = state;
  if (table.lesson || result || cover || floatingClosed === round?.number) return null;
  if (!state.board?.floating.includes(you.seat ?? -1) || state.board.last_turns.length) return null;
  return { kind: "info", title: t("You are floating."), text: FLOATING };
}

/** @returns {Note | null} */
function tip() {
  const offered = tipOnOffer();
  return (
    offered && { kind: squeezed.get(offered.title) === "folded" ? "folded" : "tip", ...offered }
  );
}
