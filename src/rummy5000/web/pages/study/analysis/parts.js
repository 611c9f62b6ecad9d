// What the editor and the analysis both draw.

import { group } from "../../../shared/dom.js";
import { cardElement, cardName } from "../../../shared/widgets/card.js";
import { bareButton } from "../../../shared/widgets/controls.js";
import { LANGUAGE, t } from "../../../shared/words.js";

/** @import { Attributes, Child } from "../../../shared/dom.js" */

const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
const PACK = [..."SHCD"].flatMap((suit) => RANKS.map((rank) => rank + suit));
const PERCENT = new Intl.NumberFormat(LANGUAGE, { style: "percent" });

/** @param {number} share */
export const percent = (share) => PERCENT.format(share);

/** @param {number} seat */
export const seatName = (seat) => (seat ? t("Player {number}", { number: seat + 1 }) : t("You"));

/**
 * @param {string | null} card
 * @param {boolean} wild
 * @param {Attributes} attributes
 * @param {Child} [below]
 */
export function cardButton(card, wild, attributes, below) {
  const look = { class: "card-button", "aria-label": card && cardName(card, wild), ...attributes };
  return bareButton(null, look, cardElement(card, { wild, small: true, decorative: true }), below);
}

/**
 * A button for each card of the pack, a suit to a row.
 * @param {string} name
 * @param {boolean} jokers
 * @param {(card: string) => Attributes} attributes
 */
export function packKeys(name, jokers, attributes) {
  const keys = [...PACK, ...(jokers ? ["JK"] : [])].map((card) =>
    cardButton(card, false, { "data-key": `key ${card}`, ...attributes(card) }),
  );
  return group(name, { class: "pack" }, keys);
}
