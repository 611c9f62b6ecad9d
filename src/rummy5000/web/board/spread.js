// Overlapping rows of cards, each a button: a hand, or the discard pile.

import { changed, fill, flag, h, setAttributes, setLengths } from "../shared/dom.js";
import { cardElement } from "../shared/widgets/card.js";
import { cardKeys } from "./cards.js";
import { arrange, oneTabStop, slide, walkWithArrows } from "./group.js";
import { ASPECT, fitRows } from "./layout.js";

/** @import { Rows, Sizes } from "./layout.js" */

/**
 * @typedef {object} SpreadCard
 * @property {string} card
 * @property {boolean} wild
 * @property {string} label
 * @property {boolean} pressed
 * @property {string} [tag] A word worn by the card, such as "New".
 * @property {string} [note] What a mark tells the eye, for a screen reader.
 * @property {Record<string, unknown>} flags
 */

const FAN_DEGREES = 5;

export class Spread {
  /** In the order shown. @type {HTMLButtonElement[]} */
  buttons = [];
  /** @type {Map<string, HTMLButtonElement>} */
  #byKey = new Map();
  #held;

  /**
   * @param {object} options
   * @param {string} options.label
   * @param {boolean} options.held A hand is centred and fanned; a pile lies flat, from the left.
   * @param {(place: number) => void} options.onPress
   */
  constructor({ label, held, onPress }) {
    this.#held = held;
    this.element = h("div", { class: "fan", role: "group", "aria-label": label });
    this.element.addEventListener("click", (event) => {
      const place = this.placeOf(event.target);
      if (place >= 0) onPress(place);
    });
    walkWithArrows(this.element);
  }

  /** @param {EventTarget | null} target */
  placeOf(target) {
    return this.buttons.findIndex((button) => target instanceof Node && button.contains(target));
  }

  /**
   * @param {SpreadCard[]} cards
   * @param {Sizes & Rows} limits
   * @param {number} pace Multiplies the time that cards take to slide; 0 for no motion.
   */
  show(cards, limits, pace) {
    const width = this.element.clientWidth;
    const fit = fitRows(cards.length, width, limits, this.#held);
    const keys = cardKeys(cards.map(({ card }) => card));
    this.buttons = keys.map((key) => this.#byKey.get(key) ?? h("button", { type: "button" }));
    this.#byKey = new Map(keys.map((key, place) => [key, this.buttons[place]]));
    arrange(this.element, this.buttons);
    oneTabStop(this.buttons, this.buttons.at(this.#held ? 0 : -1));

    // A steady height keeps the table still as cards come and go.
    const height = Math.max(fit.height, Math.floor(limits.largest) * ASPECT);
    setLengths(this.element, {
      "card-width": fit.cardWidth,
      "card-height": fit.cardHeight,
      height,
    });
    flag(this.element, { stacked: fit.rows > 1, few: cards.length < 3 });

    cards.forEach((card, place) => {
      const button = this.buttons[place];
      const row = Math.floor(place / fit.perRow);
      const column = place % fit.perRow;
      const inRow = Math.min(fit.perRow, cards.length - row * fit.perRow);
      const indent = this.#held ? (width - fit.cardWidth - fit.step * (inRow - 1)) / 2 : 0;
      const top = (height - fit.height) / 2 + row * fit.drop;
      const { style } = button;
      const before = style.translate;
      style.translate = `${indent + column * fit.step}px ${top}px`;
      if (pace && before && before !== style.translate)
        slide(button, before, style.translate, pace);

      // The button is only the part of its card that shows, so a tap never finds a neighbour.
      const shown = column === inRow - 1 ? Math.max(fit.cardWidth, fit.step) : fit.step;
      const fanned = this.#held && fit.rows === 1 && !fit.plain;
      const swing = fanned ? (column - (inRow - 1) / 2) / Math.max((inRow - 1) / 2, 2) : 0;
      style.setProperty("--tilt", `${swing * FAN_DEGREES}deg`);
      const sag = fanned ? (swing ** 2 - 0.4) * fit.cardWidth * 0.1 : 0;
      setLengths(button, { "shown-width": shown, sag });
      dress(button, card, fit.plain, fit.rows > 1 && !this.#held);
    });
  }
}

/**
 * @param {HTMLElement} button
 * @param {SpreadCard} card
 * @param {boolean} plain
 * @param {boolean} trimmed
 */
function dress(button, { card, wild, label, pressed, tag, note, flags }, plain, trimmed) {
  // A plain face has its wild badge where the tag goes, so the style sheet draws a smaller one.
  const bare = trimmed || (plain && wild && Boolean(tag));
  const more = [tag, note].filter(Boolean).join(", ") || null;
  setAttributes(button, { "aria-label": label, "aria-pressed": pressed, "aria-description": more });
  flag(button, { ...flags, bare });
  if (changed(button, card, wild, plain, bare)) {
    fill(button, cardElement(card, { wild, small: plain, bare, decorative: true }));
  }
  setAttributes(/** @type {HTMLElement} */ (button.firstElementChild), { "data-tag": tag });
}
