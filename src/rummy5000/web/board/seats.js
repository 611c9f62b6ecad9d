// The players' plates: the viewer's by the hand, the others round the table.

import { fill, h } from "../shared/dom.js";
import { cardElement } from "../shared/widgets/card.js";
import { cardCount, figure, isWild, monograms, signed } from "./cards.js";
import { arrange, changed, flag, spoken } from "./group.js";
import { clamp, seatSides } from "./layout.js";

/** @import { Scene } from "./board.js" */

const MOST_BACKS = 9;

export class Seats {
  /** @type {{ element: HTMLElement, body: HTMLElement, extras: HTMLElement }[]} */
  #plates = [];
  #sides = {
    left: h("div", { class: "side side-left" }),
    top: h("div", { class: "side side-top" }),
    right: h("div", { class: "side side-right" }),
  };
  others = h("div", { class: "opponents" }, Object.values(this.#sides));
  own = h("div", { class: "own-seat" });

  /** @param {number} seat */
  plate(seat) {
    if (!this.#plates[seat]) {
      const body = h("div", { class: "plate-body" });
      const extras = h("div", { class: "plate-extras" });
      const element = h("div", { class: `plate seat-${seat}`, role: "group" }, body, extras);
      this.#plates[seat] = { element, body, extras };
    }
    return this.#plates[seat];
  }

  /** @param {Scene} scene */
  show(scene) {
    const players = scene.seats.length;
    const first = scene.seat === null ? 0 : scene.seat + 1;
    const others = scene.seats
      .map((_, offset) => (first + offset) % players)
      .filter((seat) => seat !== scene.seat);
    const sides = seatSides(others);
    for (const side of /** @type {const} */ (["left", "top", "right"])) {
      arrange(
        this.#sides[side],
        sides[side].map((seat) => this.plate(seat).element),
      );
    }
    arrange(this.own, scene.seat === null ? [] : [this.plate(scene.seat).element]);
    this.others.dataset.count = String(others.length);
    flag(this.others, { many: others.length > 2, open: scene.hands });

    monograms(scene.seats).forEach((monogram, seat) => {
      const facts = seatFacts(scene, seat);
      const { element, body } = this.plate(seat);
      element.setAttribute("aria-label", facts.name);
      flag(element, { turn: facts.turn, away: scene.seats[seat].away });
      element.style.setProperty("--progress", String(clamp(facts.total / scene.target, 0, 1)));
      if (changed(body, facts, monogram)) fill(body, plateBody(facts, monogram));
    });
  }
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
function seatFacts({ seats, round, board, totals, hands, seat: viewer }, seat) {
  const { name, bot, away, stand_in } = seats[seat];
  const open = seat === viewer ? undefined : hands?.[seat];
  return {
    name,
    level: bot ?? null,
    turn: board?.turn === seat,
    deals: round?.dealer === seat,
    cards: board?.cards[seat] ?? 0,
    points: board?.points[seat] ?? 0,
    total: totals[seat] ?? 0,
    open: open?.map((card) => ({ card, wild: isWild(card, round) })),
    tags: [
      board?.floating.includes(seat) && "Floating",
      stand_in ? "Stand-in" : away && "Away",
    ].filter((tag) => typeof tag === "string"),
  };
}

/**
 * @param {ReturnType<typeof seatFacts>} facts
 * @param {string} monogram
 */
function plateBody({ name, level, turn, deals, cards, points, total, open, tags }, monogram) {
  const backs = Math.min(cards, MOST_BACKS);
  return [
    h("span", { class: "avatar", "aria-hidden": true }, monogram),
    h("span", { class: "plate-name" }, h("bdi", {}, name), level && h("small", {}, level)),
    turn && spoken("to move"),
    h(
      "span",
      { class: "plate-score" },
      h("b", { title: "Total" }, figure(total), spoken(" in total")),
      h("span", { title: "On the table this round" }, signed(points), spoken(" this round")),
    ),
    h(
      "span",
      {
        class: "plate-count",
        role: "img",
        "aria-label": cardCount(cards),
        title: cardCount(cards),
      },
      cards,
    ),
    open
      ? h(
          "span",
          { class: "plate-hand" },
          open.map(({ card, wild }) => cardElement(card, { wild, small: true })),
        )
      : h(
          "span",
          { class: "plate-backs", "aria-hidden": true },
          Array.from({ length: backs }, (_, place) =>
            h("i", { "--swing": place - (backs - 1) / 2 }, cardElement(null, { small: true })),
          ),
        ),
    h(
      "span",
      { class: "plate-tags" },
      deals && h("span", { class: "plate-dealer" }, "Dealer"),
      tags.map((tag) => h("span", {}, tag)),
    ),
  ];
}
