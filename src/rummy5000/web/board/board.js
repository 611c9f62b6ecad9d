// The board draws the scene that it is handed, and reports what is pressed. It knows no rules and
// no server, so a replay or a lesson can use it as the live table does. Its styles are
// linked by board/styles.html, and its root needs a width and a height.

import { fill, h } from "../shared/dom.js";
import { largeCards } from "../shared/settings.js";
import { cardElement, cardName } from "../shared/widgets/card.js";
import { listed, t, tc, tn, withElements } from "../shared/words.js";
import { cardSymbol, isWild, placesOf, wildRanks } from "./cards.js";
import { dealPicture } from "./deal.js";
import { Flights } from "./flights.js";
import { changed, flag, setLengths, spoken } from "./group.js";
import { layoutFor } from "./layout.js";
import { Melds } from "./melds.js";
import { flightsFor, Survey } from "./routes.js";
import { Seats } from "./seats.js";
import { Spread } from "./spread.js";

/** @import { Meld, Position, Round, Seat, TableEvent } from "../transport/types.js" */
/** @import { Layout } from "./layout.js" */

/**
 * @typedef {object} Scene
 * @property {number | null} seat Who sits at the bottom; null for a watcher.
 * @property {Seat[]} seats
 * @property {number[]} totals
 * @property {number} target
 * @property {Round | null} round
 * @property {Position | null} board
 * @property {Meld[]} melds
 * @property {string[] | null} hand The bottom seat's cards, left to right.
 * @property {string[][]} [hands] Every seat's cards, to show them face up.
 * @property {Marks} [marks]
 *
 * @typedef {object} Marks
 * @property {number[]} [selected] Places in the hand.
 * @property {number[]} [fresh] Places in the hand.
 * @property {number} [depth] This many discards are lifted.
 * @property {number[]} [takes] The depths of the pile that may be taken.
 * @property {boolean} [draw] The stock may be drawn from.
 * @property {boolean} [call] The top discard may be called.
 * @property {Map<number, string>} [targets] Melds to light, each with a word such as "Steal".
 * @property {Hint | null} [hint]
 *
 * @typedef {object} Hint Things to point at.
 * @property {string[]} [cards] In the hand.
 * @property {number[]} [melds]
 * @property {number | null} [depth] Of the pile.
 * @property {boolean} [stock]
 *
 * @typedef {object} Presses
 * @property {(place: number) => void} [card]
 * @property {(depth: number) => void} [pile]
 * @property {(meld: number) => void} [meld]
 * @property {() => void} [stock]
 */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** Multiplies the length of every animation. */
  pace = 1;
  seats = new Seats();
  flights = new Flights();
  deal = h("div", { class: "deal" });
  /** Cards under a finger. When they are played, they fly on from there. */
  carried = h("div", { class: "carried", "aria-hidden": true });
  /** Places that the page may fill. */
  slots = {
    bar: h("div", { class: "bar" }),
    log: h("div", { class: "log-slot" }),
    captions: h("div", { class: "captions" }),
    prompt: h("div", { class: "prompt-slot" }),
    tools: h("div", { class: "hand-tools" }),
    actions: h("div", { class: "actions-slot" }),
  };
  #facts = h("div", { class: "round-facts" });
  #duties = h("div", { class: "duties" });
  /** @type {Scene | null} */
  #scene = null;

  /**
   * @param {HTMLElement} root
   * @param {Presses} [presses]
   */
  constructor(root, presses = {}) {
    this.root = root;
    this.presses = presses;
    this.melds = new Melds((meld) => this.presses.meld?.(meld));
    this.stock = h("button", {
      class: "stock",
      type: "button",
      onclick: () => this.presses.stock?.(),
    });
    this.pile = new Spread({
      label: t("Pile"),
      held: false,
      onPress: (place) => this.presses.pile?.(this.pile.buttons.length - place),
    });
    this.hand = new Spread({
      label: t("Your hand"),
      held: true,
      onPress: (place) => this.presses.card?.(place),
    });
    this.pile.element.dataset.caption = t("Discards");
    this.centre = h("div", { class: "centre" }, this.deal, this.melds.element, this.melds.more);
    this.lane = h("div", { class: "lane" }, this.pile.element, this.#duties);

    const { bar, log, captions, prompt, tools, actions } = this.slots;
    root.classList.add("board", "felt");
    fill(
      root,
      h("div", { class: "cloth felt" }),
      h("div", { class: "tray" }),
      h("div", { class: "board-head" }, this.#facts, bar),
      this.seats.others,
      h("div", { class: "middle" }, this.centre, captions),
      log,
      h("div", { class: "piles" }, this.stock, this.lane),
      prompt,
      this.seats.own,
      h("div", { class: "hand" }, this.hand.element),
      actions,
      tools,
      this.carried,
      this.flights.element,
    );

    // Drawing changes sizes, so it waits until the observer has finished reporting them.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#draw(0)));
    observer.observe(root);
    observer.observe(this.centre);
    largeCards.watch(() => this.#draw(0));
  }

  /** The pace, or 0 when nothing should move. */
  get motion() {
    return reducedMotion.matches || document.hidden ? 0 : this.pace;
  }

  /**
   * @param {Scene} scene
   * @param {TableEvent[]} [events] What led here from the last scene, to be animated.
   */
  show(scene, events = []) {
    const pace = this.motion;
    const before = pace && events.length ? new Survey(this, this.#scene ?? scene) : null;
    const slideMelds = this.melds.mark();
    this.#scene = scene;
    this.#draw(pace);

    const touched = this.melds.buttons.get(events.findLast((event) => event.meld)?.meld ?? 0);
    if (touched) this.melds.reveal(touched);
    if (!before) return;
    for (const flight of flightsFor(events, before, new Survey(this, scene), scene)) {
      this.flights.launch(flight, pace);
    }
    slideMelds(pace);
  }

  /** @param {number} pace */
  #draw(pace) {
    const scene = this.#scene;
    if (!scene || !this.root.clientWidth) return;
    const layout = layoutFor(this.root.clientWidth, this.root.clientHeight, largeCards.get());
    const { targets = new Map(), hint } = scene.marks ?? {};
    this.root.dataset.shape = layout.shape;
    this.root.style.setProperty("--scale", String(layout.scale));
    flag(this.root, {
      wide: layout.wide,
      watching: scene.seat === null,
      "own-turn": scene.seat !== null && scene.board?.turn === scene.seat,
    });

    if (changed(this.#facts, scene.round, scene.target)) fill(this.#facts, facts(scene));
    if (changed(this.#duties, duties(scene))) {
      fill(
        this.#duties,
        duties(scene).map((duty) => h("span", {}, duty)),
      );
    }
    this.seats.show(scene);
    this.#drawStock(scene, layout);
    this.pile.show(pileCards(scene), layout.pile, pace);
    this.hand.show(handCards(scene), layout.hand, pace);
    // The melds come last, as they take whatever room is left.
    this.#drawDeal(scene, layout);
    this.melds.show(scene.melds, scene.seats, { targets, hinted: hint?.melds ?? [] }, layout.melds);
  }

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   */
  #drawStock({ board, marks }, { pile }) {
    const low = Boolean(board?.stock_low);
    const count = board?.stock;
    setLengths(this.stock, { "card-width": Math.floor(pile.largest) });
    flag(this.stock, { lit: marks?.draw, hint: marks?.hint?.stock, low, empty: count === 0 });
    if (!changed(this.stock, count, low)) return;
    fill(
      this.stock,
      spoken(stockName(count, low)),
      count !== 0 && cardElement(null, { decorative: true }),
      count !== undefined &&
        h(
          "span",
          { class: "stock-count", "aria-hidden": true },
          count === 0
            ? tc("the stock", "Empty")
            : low
              ? tn("{count} left", "{count} left", count)
              : count,
        ),
    );
  }

  /**
   * @param {Scene} scene
   * @param {Layout} layout
   */
  #drawDeal({ round, seats, melds }, layout) {
    this.deal.hidden = !round || melds.length > 0;
    if (!round || this.deal.hidden) return;
    const count = round.upcards.length + (round.extra_card ? 1 : 0);
    const { clientWidth, clientHeight } = this.centre;
    /** @param {number} rows */
    const widest = (rows) =>
      Math.min(
        (clientWidth - 16) / Math.ceil(count / rows) - 14,
        ((clientHeight - 44) / rows - 42) / 1.4,
        layout.melds.largest * 1.25,
      );
    const rows = widest(2) > widest(1) + 8 ? 2 : 1;
    const cardWidth = Math.floor(Math.max(widest(rows), layout.melds.smallest));
    const plain = cardWidth < layout.melds.plainUnder;
    setLengths(this.deal, { "card-width": cardWidth });
    this.deal.style.setProperty("--columns", String(Math.ceil(count / rows)));
    const names = seats.map((seat) => seat.name);
    if (changed(this.deal, round, names, plain)) fill(this.deal, dealPicture(round, seats, plain));
  }
}

/** @param {Scene} scene */
function facts({ round, target }) {
  if (!round) return [];
  const ranks = h("b", {}, wildRanks(round));
  return [
    h(
      "p",
      { class: "facts-round" },
      h("b", {}, t("Round {number}", { number: round.number })),
      " ",
      t("Playing to {target}", { target }),
    ),
    h("p", { class: "facts-wild" }, h("span", {}, withElements(t("{ranks} wild"), { ranks }))),
  ];
}

/**
 * What binds the player to move.
 * @param {Scene} scene
 */
function duties({ board, round, seats, seat }) {
  if (!board || board.turn === null) return [];
  const owed = board.debts.filter((card) => !isWild(card, round)).map(cardSymbol);
  const wilds = board.debts.length - owed.length;
  if (wilds > 0) owed.push(wilds === 1 ? t("a wild") : tn("{count} wild", "{count} wilds", wilds));
  const values = { name: seats[board.turn].name, cards: listed(owed) };
  const debt =
    board.turn === seat
      ? t("You must meld {cards}", values)
      : t("{name} must meld {cards}", values);
  return [
    owed.length > 0 && debt,
    board.stalled && t("Stalled: even a lone top card must be melded"),
  ].filter((duty) => typeof duty === "string");
}

/**
 * @param {number | undefined} count
 * @param {boolean} low
 */
function stockName(count, low) {
  if (count === undefined) return t("Stock");
  return low
    ? tn("Stock, {count} card, low", "Stock, {count} cards, low", count)
    : tn("Stock, {count} card", "Stock, {count} cards", count);
}

/**
 * @param {string} card
 * @param {number} depth
 * @param {boolean} [takeable]
 */
function discardName(card, depth, takeable) {
  if (depth === 1) {
    return takeable
      ? t("Top of the pile: {card}, may be taken", { card })
      : t("Top of the pile: {card}", { card });
  }
  return takeable
    ? t("{depth} deep: {card}, may be taken", { depth, card })
    : t("{depth} deep: {card}", { depth, card });
}

/** @param {Scene} scene */
function pileCards({ board, round, marks = {} }) {
  const pile = board?.pile ?? [];
  return pile.map((card, place) => {
    const depth = pile.length - place;
    const wild = isWild(card, round);
    const takeable = marks.takes?.includes(depth);
    return {
      card,
      wild,
      label: discardName(cardName(card, wild), depth, takeable),
      pressed: depth <= (marks.depth ?? 0),
      flags: {
        takeable,
        called: marks.call && depth === 1,
        hint: depth <= (marks.hint?.depth ?? 0),
      },
    };
  });
}

/** @param {Scene} scene */
function handCards({ hand, round, board, seat, marks = {} }) {
  if (!hand) return [];
  const owed = placesOf(board?.turn === seat ? board.debts : [], hand);
  const hinted = placesOf(marks.hint?.cards ?? [], hand);
  return hand.map((card, place) => {
    const wild = isWild(card, round);
    const debt = owed.includes(place);
    const fresh = !debt && marks.fresh?.includes(place);
    return {
      card,
      wild,
      label: cardName(card, wild),
      pressed: Boolean(marks.selected?.includes(place)),
      tag: debt ? t("Meld") : fresh ? tc("a card", "New") : undefined,
      flags: { debt, fresh, hint: hinted.includes(place) },
    };
  });
}
