// The note on the felt: a preview of a pickup, a hint, a tip, or what floating means. One at a time.

import { cardSymbol, isWild } from "../../../board/cards.js";
import { changed, fill, h, icon } from "../../../shared/dom.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { iconButton } from "../../../shared/widgets/controls.js";
import { t, tn } from "../../../shared/words.js";
import { FLOATING, Tips } from "./tips.js";

/** @import { State, TableEvent } from "../../../transport/types.js" */
/** @import { Turn } from "./turn.js" */

/**
 * @typedef {object} Note
 * @property {"preview" | "refusal" | "hint" | "tip" | "folded" | "info"} kind
 * @property {string} title
 * @property {string} text
 * @property {string} [card] Pictured beside the words.
 * @property {{ number: number, later: string[] }} [outline] A hint's step, and those to come.
 */

const MOST_NAMED = 5;

export class Captions {
  element = h("div", { class: "notes", "aria-live": "polite" });
  #tips = new Tips();
  /** @type {Note | null} */
  #note = null;
  /** By title, the tips that found no room, and whether the player has opened them anyway. */
  #squeezed = /** @type {Map<string, "folded" | "opened">} */ (new Map());
  #redraw;

  /** The round in which the player closed the note on floating. @type {number | undefined} */
  #floatingClosed;
  #close;

  /**
   * @param {() => void} redraw
   * @param {() => void} close Puts away a hint or a preview.
   */
  constructor(redraw, close) {
    this.#close = close;
    this.#redraw = redraw;
  }

  /**
   * @param {Turn} turn
   * @param {TableEvent[]} events
   */
  show(turn, events) {
    const { state } = turn;
    this.#tips.follow(state, events, turn.choices);
    if (state.melds.length === 0) this.#squeezed.clear();
    // While the next depth is being asked about, the last preview stays, so that nothing jumps.
    if (turn.depth > 0 && state.you.turn && !turn.pickup) return;
    const afloat = this.#floatingClosed === state.round?.number ? null : floating(state);
    const note = hint(turn) ?? preview(turn) ?? afloat ?? this.#tip(state);
    if (changed(this.element, note)) fill(this.element, note && this.#picture(note, state));
    this.#note = note;
  }

  /**
   * Once the cards are laid out: a tip that leaves the melds too little room folds into a button.
   * @param {boolean} crowded
   */
  settle(crowded) {
    if (this.#note?.kind !== "tip") return;
    if (crowded && !this.#squeezed.has(this.#note.title)) {
      this.#squeeze(this.#note.title, "folded");
    } else {
      this.#tips.markSeen();
    }
  }

  /**
   * @param {string} title
   * @param {"folded" | "opened"} how
   */
  #squeeze(title, how) {
    this.#squeezed.set(title, how);
    this.#redraw();
  }

  /**
   * @param {State} state
   * @returns {Note | null}
   */
  #tip(state) {
    const tip = this.#tips.offer(state);
    return tip && { kind: this.#squeezed.get(tip.title) === "folded" ? "folded" : "tip", ...tip };
  }

  /**
   * @param {Note} note
   * @param {State} state
   */
  #picture({ kind, title, text, card, outline }, { round }) {
    if (kind === "folded") {
      const onclick = () => {
        this.#squeeze(title, "opened");
        this.element.querySelector("button")?.focus();
      };
      return h("button", { class: "folded-tip", type: "button", onclick }, icon("info"), t("Tip"));
    }
    const dismiss = () => {
      if (kind === "tip") this.#tips.dismiss();
      else if (kind === "info") this.#floatingClosed = round?.number;
      else this.#close();
      this.#redraw();
    };
    return h(
      "div",
      { class: `note note-${kind} paper` },
      card
        ? cardElement(card, { wild: isWild(card, round), small: true, decorative: true })
        : icon(kind === "hint" ? "hint" : "info"),
      h("div", {}, h("p", {}, h("b", {}, title), " ", text), outline && laterSteps(outline)),
      kind === "tip"
        ? h("button", { class: "button", type: "button", onclick: dismiss }, t("Got it"))
        : iconButton("close", t("Close"), dismiss),
    );
  }
}

/** @param {{ number: number, later: string[] }} outline */
function laterSteps({ number, later }) {
  const steps = later.map((step) => h("li", {}, step));
  const list = { class: "hint-steps", start: number + 1, "aria-label": t("The rest of the turn") };
  return later.length > 0 && h("ol", list, steps);
}

/**
 * @param {Turn} turn
 * @returns {Note | null}
 */
function preview({ depth, pickup, state }) {
  if (depth === 0 || !state.board) return null;
  const [card, ...above] = state.board.pile.slice(-depth);
  const title = comesWith(cardSymbol(card), above.map(cardSymbol));
  if (!pickup) {
    return {
      kind: "preview",
      card,
      title,
      text: t("The pile can be taken at the start of a turn."),
    };
  }
  if (pickup.why_not) return { kind: "refusal", card, title, text: pickup.why_not };
  const text = pickup.debt
    ? t("You must meld the {card} this turn. One way: {way}", {
        card: cardSymbol(pickup.debt),
        way: pickup.way_text ?? "",
      })
    : t("You may keep it in your hand.");
  return { kind: "preview", card, title, text };
}

/**
 * @param {string} card
 * @param {string[]} above
 */
function comesWith(card, above) {
  if (above.length === 0) return t("The {card} alone.", { card });
  return above.length > MOST_NAMED
    ? tn(
        "The {card} comes with {count} card.",
        "The {card} comes with {count} cards.",
        above.length,
        { card },
      )
    : t("The {card} comes with {cards}.", { card, cards: above.join(" ") });
}

/**
 * @param {Turn} turn
 * @returns {Note | null}
 */
function hint({ plan, thinking, depth }) {
  if (thinking) return { kind: "hint", title: t("Hint:"), text: t("Thinking…") };
  // A look at other discards than the hint's gets its preview.
  if (!plan || (depth > 0 && depth !== plan.step.depth)) return null;
  const title = t("Hint: {step}.", { step: plan.step.text });
  return { kind: "hint", title, text: plan.step.reason, outline: plan.outline };
}

/**
 * @param {State} state
 * @returns {Note | null}
 */
function floating({ board, you, table, result, cover }) {
  if (table.lesson || result || cover || you.seat === null || !board?.floating.includes(you.seat)) {
    return null;
  }
  return { kind: "info", title: t("You are floating."), text: FLOATING };
}
