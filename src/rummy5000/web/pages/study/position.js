// A small picture of the table, for the review and the analysis board.

import { describeMeld, meldPicture } from "../../board/meld-picture.js";
import { group, h } from "../../shared/dom.js";
import { t } from "../../shared/words.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Meld, Seat } from "../../transport/types.js" */

const CUT = { cardWidth: 30, plain: true };

/** @param {string} name @param {Child} cards */
export const zone = (name, cards) => group(name, { class: "zone row close" }, cards);

/** @param {Meld[]} melds @param {Seat[]} seats @param {number[]} marked Their numbers. */
export function meldsZone(melds, seats, marked) {
  const pictures = melds.map((meld) => {
    const named = { role: "img", "aria-label": describeMeld(meld, seats) };
    const look = { class: "zone-meld", "data-marked": marked.includes(meld.number) };
    return h("span", { ...named, ...look }, meldPicture(meld, seats, CUT));
  });
  return melds.length > 0 && zone(t("Melds"), pictures);
}
