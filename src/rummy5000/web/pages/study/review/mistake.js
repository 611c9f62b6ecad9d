// One costly decision: the cards as the player saw them, what was played, and what was better.

import { figure, isWild, placesOf } from "../../../board/cards.js";
import { h, icon } from "../../../shared/dom.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { linkButton } from "../../../shared/widgets/controls.js";
import { t, tn, withElements } from "../../../shared/words.js";
import { address, game } from "../game.js";
import { meldsZone, zone } from "../position.js";

/** @import { Round } from "../../../transport/types.js" */
/** @import { Mistake } from "../game.js" */

/** @param {Mistake} mistake */
export function mistakeCard(mistake) {
  const { round, seat, at, cost, title, reason, played, better } = mistake;
  const again = h("button", { class: "button button-primary" }, icon("undo"), t("Try it again"));
  return h(
    "li",
    { class: "panel stack mistake" },
    h(
      "header",
      { class: "line spread" },
      h(
        "div",
        {},
        h("h3", { class: "large", tabindex: -1 }, title),
        h("p", { class: "small muted" }, t("Round {round}, move {move}", { round, move: at + 1 })),
      ),
      h(
        "p",
        { class: "mistake-cost" },
        withElements(tn("{lost} point", "{lost} points", cost), {
          lost: h("b", {}, figure(-cost)),
        }),
      ),
    ),
    position(mistake),
    h(
      "dl",
      { class: "stack tight" },
      h(
        "div",
        { class: "notice mistake-played" },
        h("dt", {}, icon("close"), " ", t("Played")),
        h("dd", {}, played),
      ),
      h(
        "div",
        { class: "notice" },
        h("dt", {}, icon("check"), " ", t("Better")),
        h("dd", {}, h("b", {}, better), h("p", { class: "small" }, reason)),
      ),
    ),
    h(
      "footer",
      { class: "row" },
      h("form", { method: "post", action: address("again", { round, move: at }) }, again),
      linkButton("eye", t("See it"), address("replay", { round, move: at, seat })),
      h("a", { class: "button", href: address("analyse", { round, move: at }) }, t("Analyse")),
    ),
  );
}

/** The cards of the better turn are marked. @param {Mistake} mistake */
function position({ hand, pile, melds, wild_ranks, hint }) {
  const round = /** @type {Round} */ ({ wild_ranks });
  /** @param {string[]} cards @param {(place: number) => boolean} marked */
  const faces = (cards, marked) =>
    cards.map((card, place) => {
      const face = cardElement(card, { wild: isWild(card, round), small: true });
      face.toggleAttribute("data-marked", marked(place));
      return face;
    });
  const used = placesOf(hint.cards, hand);
  const held = faces(hand, (place) => used.includes(place));
  const discards = faces(pile, (place) => pile.length - place <= (hint.depth ?? 0));
  return h(
    "div",
    { class: "position stack tight felt" },
    meldsZone(melds, game.seats, hint.melds),
    pile.length > 0 && zone(t("Pile"), discards),
    zone(t("Hand"), hand.length ? held : t("No cards")),
  );
}
