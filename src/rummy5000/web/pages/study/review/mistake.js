// One costly decision: the cards as the player saw them, what was played, and what was better.

import { figure, isWild, placesOf } from "../../../board/cards.js";
import { h, icon } from "../../../shared/dom.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { t, tn, withElements } from "../../../shared/words.js";
import { address, againForm } from "../game.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { Round } from "../../../transport/types.js" */
/** @import { Mistake } from "../game.js" */

/** @param {Mistake} mistake */
export function mistakeCard(mistake) {
  const { round, seat, at, cost, title, reason, played, better } = mistake;
  const see = { class: "button", href: address("replay", { round, move: at, seat }) };
  const again = h("button", { class: "button button-primary" }, icon("undo"), t("Try it again"));
  return h(
    "li",
    { class: "panel mistake" },
    h(
      "header",
      {},
      h(
        "div",
        {},
        h("h3", { tabindex: -1 }, title),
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
      {},
      h("div", {}, h("dt", {}, icon("close"), t("Played")), h("dd", {}, played)),
      h(
        "div",
        { class: "mistake-better" },
        h("dt", {}, icon("check"), t("Better")),
        h("dd", {}, h("b", {}, better), h("span", { class: "small" }, reason)),
      ),
    ),
    h(
      "footer",
      { class: "row" },
      againForm(round, at, again),
      h("a", see, icon("eye"), t("See it")),
      h("a", { class: "button", href: address("analyse", { round, move: at }) }, t("Analyse")),
    ),
  );
}

/** The cards of the better move are lifted. @param {Mistake} mistake */
function position({ hand, pile, melds, wild_ranks, hint }) {
  /** @param {string[]} cards @param {(place: number) => boolean} [lifted] */
  const row = (cards, lifted) =>
    h(
      "span",
      { class: "mistake-cards" },
      cards.map((card, place) => {
        const face = cardElement(card, {
          wild: isWild(card, /** @type {Round} */ ({ wild_ranks })),
          small: true,
        });
        face.toggleAttribute("data-lifted", Boolean(lifted?.(place)));
        return face;
      }),
    );
  const used = placesOf(hint.cards, hand);
  const laid = melds.map((meld) => {
    const cards = row(meld.cards.map(({ card }) => card));
    cards.toggleAttribute("data-target", hint.melds.includes(meld.number));
    return cards;
  });
  return h(
    "div",
    { class: "mistake-position felt" },
    melds.length > 0 && zone("melds", t("Melds"), laid),
    zone(
      "hand",
      t("Hand"),
      hand.length ? row(hand, (place) => used.includes(place)) : t("No cards"),
    ),
    pile.length > 0 &&
      zone(
        "pile",
        t("Pile"),
        row(pile, (place) => pile.length - place <= (hint.depth ?? 0)),
      ),
  );
}

/** @param {string} kind @param {string} name @param {Child} cards */
function zone(kind, name, cards) {
  return h(
    "div",
    { class: `zone zone-${kind}`, role: "group", "aria-label": name },
    h("span", { class: "eyebrow", "aria-hidden": true }, name),
    h("div", {}, cards),
  );
}
