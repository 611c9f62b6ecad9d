// One costly decision: the cards as the player saw them, what was played, and what was better.

import { isWild, placesOf } from "../../../board/cards.js";
import { h, icon } from "../../../shared/dom.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { linkButton, postButton } from "../../../shared/widgets/controls.js";
import { figure, t, tn, withElements } from "../../../shared/words.js";
import { address, game } from "../game.js";
import { meldsZone, zone } from "../position.js";

/** @import { Mistake } from "../game.js" */

/** @param {Mistake} mistake */
export function mistakeCard(mistake) {
  const { round, seat, at, cost, title, reason, played, better } = mistake;
  const moment = h(
    "p",
    { class: "small muted" },
    t("Round {round}, move {move}", { round, move: at + 1 }),
  );
  const lost = h("b", {}, figure(-cost));
  const head = [
    h("div", {}, h("h3", { class: "large", tabindex: -1 }, title), moment),
    h(
      "p",
      { class: "mistake-cost" },
      withElements(tn("{lost} point", "{lost} points", cost), { lost }),
    ),
  ];
  const advice = [h("b", {}, better), h("p", { class: "small" }, reason)];
  const moves = [
    h("div", { class: "notice mistake-played" }, term("close", t("Played"), played)),
    h("div", { class: "notice" }, term("check", t("Better"), advice)),
  ];
  const ways = [
    postButton([icon("undo"), t("Try it again")], address("again", { round, move: at })),
    linkButton("eye", t("See it"), address("replay", { round, move: at, seat })),
    h("a", { class: "button", href: address("analyse", { round, move: at }) }, t("Analyse")),
  ];
  return h(
    "li",
    { class: "panel stack mistake" },
    h("header", { class: "line spread" }, head),
    position(mistake),
    h("dl", { class: "stack tight" }, moves),
    h("footer", { class: "row" }, ways),
  );
}

/** @type {(picture: string, name: string, words: import("../../../shared/dom.js").Child) => Node[]} */
const term = (picture, name, words) => [h("dt", {}, icon(picture), " ", name), h("dd", {}, words)];

/** The cards of the better turn are marked. @param {Mistake} mistake */
function position({ hand, pile, melds, wild_ranks, hint }) {
  /** @param {string[]} cards @param {(place: number) => boolean} marked */
  const faces = (cards, marked) =>
    cards.map((card, place) => {
      const face = cardElement(card, { wild: isWild(card, { wild_ranks }), small: true });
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
