// The players' plates: round the table, or in a strip on a phone.

import { LEVELS } from "../shared/bot-levels.js";
import { changed, fill, flag, h, setAttributes, spoken } from "../shared/dom.js";
import { avatar } from "../shared/widgets/avatar.js";
import { cardElement } from "../shared/widgets/card.js";
import { figure, signed, t, tc, withElements } from "../shared/words.js";
import { cardCount, isWild, monograms } from "./cards.js";
import { arrange } from "./group.js";
import { clamp, seatSides } from "./layout.js";

/** @import { Meld, Position, Seat, TableEvent } from "../transport/types.js" */
/** @import { Scene } from "./board.js" */

const MOST_BACKS = 9;
/** So many cards from the pile make the bots react. */
const BIG_PICKUP = 5;
const MOOD_MS = 2200;

/** @param {Seat[]} seats @param {number} seat */
export const seatAvatar = (seats, seat) =>
  avatar(seats[seat].name, seat, seats[seat].bot, monograms(seats)[seat]);

/** Between their turns: a hand often shrinks to one card on its way to none. @param {Position | null} board @param {number} seat */
export const isOnLastCard = (board, seat) => board?.cards[seat] === 1 && board.turn !== seat;

export class Seats {
  /** @type {{ element: HTMLElement, body: HTMLElement, extras: HTMLElement, calm?: number }[]} */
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
   * A bot's face shows what it makes of a steal or a big pickup.
   * @param {TableEvent[]} events
   * @param {Meld[]} melds As they were before.
   */
  react(events, melds) {
    for (const { kind, seat, cards = [], meld } of events) {
      if (kind === "steal") {
        const robbed = melds.find(({ number }) => number === meld);
        this.#feel(robbed?.cards.find(({ card, as }) => as && card === cards[1])?.owner, "shocked");
      } else if (kind === "take" && cards.length >= BIG_PICKUP) {
        for (const other of this.#plates.keys()) this.#feel(other, "shocked");
      } else continue;
      this.#feel(seat, "glad");
    }
  }

  /** @param {number | null | undefined} seat @param {"glad" | "shocked"} mood */
  #feel(seat, mood) {
    const plate = this.#plates[seat ?? -1];
    if (!plate) return;
    clearTimeout(plate.calm);
    plate.element.dataset.mood = mood;
    plate.calm = setTimeout(() => plate.element.removeAttribute("data-mood"), MOOD_MS);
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
      const plates = sides[side].map((seat) => this.plate(seat).element);
      arrange(this.#sides[side], plates);
    }
    arrange(this.own, apart === null ? [] : [this.plate(apart).element]);
    const crowd = players > 4;
    this.others.style.setProperty("--across", String(crowd ? Math.ceil(players / 2) : players));
    flag(this.others, {
      many: players > 2,
      narrow: players === 4 || players > 6,
      crowd,
      paired: sides.left.length > 1,
      open: scene.hands,
    });

    monograms(scene.seats).forEach((monogram, seat) => {
      const facts = seatFacts(scene, seat);
      const { element, body } = this.plate(seat);
      const progress = clamp(facts.total / scene.target, 0, 1);
      setAttributes(element, { "aria-label": facts.name, "--progress": progress });
      const { turn, away, closing } = facts;
      flag(element, { turn, away, closing, own: seat === scene.seat });
      flag(body, { tagged: facts.level || facts.deals || facts.absence || closing });
      if (changed(body, facts, monogram))
        fill(body, plateBody(facts, seatAvatar(scene.seats, seat)));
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
  const floats = board?.floating.includes(seat);
  const lastCard = seat !== viewer && isOnLastCard(board, seat);
  const nearlyOut = floats ? t("Floating") : lastCard && t("Last card");
  return {
    name,
    away,
    closing: board?.last_turns.length ? seat === board.went_out && t("Out") : nearlyOut,
    level: bot ? (LEVELS[bot] ?? bot) : program ? t("Guest bot") : null,
    turn: board?.turn === seat,
    deals: round?.dealer === seat,
    cards: board?.cards[seat] ?? 0,
    points: board?.points[seat] ?? 0,
    total: totals[seat] ?? 0,
    open: open?.map((card) => ({ card, wild: isWild(card, round) })),
    absence: stand_in ? t("Stand-in") : away && t("Away"),
  };
}

/**
 * @param {ReturnType<typeof seatFacts>} facts
 * @param {HTMLElement} picture
 */
function plateBody(facts, picture) {
  const { level, cards, open, closing, absence } = facts;
  const count = Math.min(cards, MOST_BACKS);
  const backs = Array.from({ length: open ? 0 : count }, (_, place) =>
    h("i", { "--swing": place - (count - 1) / 2 }, cardElement(null, { small: true })),
  );
  const faces = open?.map(({ card, wild }) => cardElement(card, { wild, small: true }));
  /** @param {string} words */
  const label = (words) => h("small", { "aria-hidden": true }, words);
  const held = { class: "plate-count", role: "img", "aria-label": cardCount(cards) };
  return [
    picture,
    h("span", { class: "plate-name clip" }, h("bdi", {}, facts.name)),
    facts.turn && spoken(t("to move")),
    h(
      "span",
      { class: "plate-tags" },
      level && h("span", { class: "plate-level" }, level),
      facts.deals && h("span", { class: "plate-dealer" }, t("Dealer")),
      absence && h("span", {}, absence),
      closing && h("span", { class: "plate-warning" }, closing),
    ),
    h(
      "span",
      { class: "plate-figures" },
      h("span", held, h("b", {}, cards), label(tc("under a number", "cards"))),
      h("span", {}, h("b", {}, thisRound(facts.points)), label(tc("under a number", "round"))),
      h("span", {}, h("b", {}, inTotal(facts.total)), label(tc("under a number", "total"))),
    ),
    h("span", { class: "plate-backs", "aria-hidden": true }, backs),
    faces && h("span", { class: "plate-hand card-strip" }, faces),
  ];
}

/** @param {number} total */
export const inTotal = (total) => figureIn(t("{points} in total"), figure(total));

/** @param {number} points */
export const thisRound = (points) => figureIn(t("{points} this round"), signed(points));

/** The eye gets only the figure, and a screen reader the whole phrase. @param {string} phrase @param {string} points */
const figureIn = (phrase, points) =>
  withElements(phrase, { points }).map((part) => (part === points ? part : spoken(String(part))));
