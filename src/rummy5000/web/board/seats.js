// The players' plates: round the table, or in a strip on a phone.

import { LEVELS } from "../shared/bot-levels.js";
import { changed, fill, h, icon } from "../shared/dom.js";
import { cardElement } from "../shared/widgets/card.js";
import { t, withElements } from "../shared/words.js";
import { cardCount, figure, isWild, monograms, signed } from "./cards.js";
import { arrange, flag, spoken } from "./group.js";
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

  /**
   * @param {Scene} scene
   * @param {boolean} around Round the table. On a phone everyone shares one strip, the viewer first.
   */
  show(scene, around) {
    const players = scene.seats.length;
    const apart = around ? scene.seat : null;
    const others = scene.seats
      .map((_, offset) => ((scene.seat ?? 0) + offset) % players)
      .filter((seat) => seat !== apart);
    const sides = around ? seatSides(others) : { left: [], top: others, right: [] };
    for (const side of /** @type {const} */ (["left", "top", "right"])) {
      arrange(
        this.#sides[side],
        sides[side].map((seat) => this.plate(seat).element),
      );
    }
    arrange(this.own, apart === null ? [] : [this.plate(apart).element]);
    this.others.style.setProperty(
      "--across",
      String(players > 4 ? Math.ceil(players / 2) : players),
    );
    flag(this.others, {
      many: players > 2,
      crowd: players > 5,
      paired: sides.left.length > 1,
      open: scene.hands,
    });

    monograms(scene.seats).forEach((monogram, seat) => {
      const facts = seatFacts(scene, seat);
      const { element, body } = this.plate(seat);
      element.setAttribute("aria-label", facts.name);
      flag(element, { turn: facts.turn, own: seat === scene.seat, away: scene.seats[seat].away });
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
  const { name, bot, program, away, stand_in } = seats[seat];
  const open = seat === viewer ? undefined : hands?.[seat];
  return {
    name,
    level: bot ? (LEVELS[bot] ?? bot) : program ? t("Guest bot") : null,
    turn: board?.turn === seat,
    deals: round?.dealer === seat,
    cards: board?.cards[seat] ?? 0,
    points: board?.points[seat] ?? 0,
    total: totals[seat] ?? 0,
    open: open?.map((card) => ({ card, wild: isWild(card, round) })),
    tags: [
      board?.floating.includes(seat) && t("Floating"),
      stand_in ? t("Stand-in") : away && t("Away"),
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
    h("span", { class: "plate-name" }, h("bdi", {}, name)),
    turn && spoken(t("to move")),
    h(
      "span",
      { class: "plate-score" },
      h("b", { title: t("Total") }, inTotal(total)),
      h("span", { title: t("On the table this round") }, thisRound(points)),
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
      level && h("span", { class: "plate-level" }, icon("bot"), level),
      deals && h("span", { class: "plate-dealer" }, t("Dealer")),
      tags.map((tag) => h("span", {}, tag)),
    ),
  ];
}

/** @param {number} total */
export const inTotal = (total) => figureIn(t("{points} in total"), figure(total));

/** @param {number} points */
export const thisRound = (points) => figureIn(t("{points} this round"), signed(points));

/** The eye gets only the figure, and a screen reader the whole phrase. @param {string} phrase @param {string} points */
const figureIn = (phrase, points) =>
  withElements(phrase, { points }).map((part) => (part === points ? part : spoken(String(part))));
