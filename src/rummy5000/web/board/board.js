// The board draws the scene that it is handed, and reports what is pressed. It knows no rules and
// no server, so a replay or a lesson can use it as the live table does. Its styles are
// linked by board/styles.html, and its root needs a width and a height.

import { changed, fill, flag, h, setLengths, spoken } from "../shared/dom.js";
import { largeCards } from "../shared/settings.js";
import { nextFrame, settleAfter } from "../shared/settled.js";
import { cardElement } from "../shared/widgets/card.js";
import { redraw } from "../shared/widgets/controls.js";
import { t, tc, tn } from "../shared/words.js";
import { isWild } from "./cards.js";
import { drawDeal } from "./deal.js";
import { Flights } from "./flights.js";
import { duties, facts, handCards, pileCards, stockName } from "./labels.js";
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
 * @property {boolean} [isRace] False where nobody plays to the target, as in a puzzle.
 * @property {boolean} [explainsDeal] A sentence under the upcards says what they mean.
 * @property {number} [rounds] The limit on rounds, if the game has one.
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
 * @property {number[]} [playable] Places in the hand.
 * @property {number[][]} [groups] The places of each set or run that is ready.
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

/** The height of two rows of melds at their smallest. */
const TWO_ROWS = 96;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} words */
const heading = (words) => h("h2", { class: "visually-hidden" }, words);

export class Board {
  /** Multiplies the length of every animation. */
  pace = 1;
  /** A page that takes presses puts its own here. @type {Presses} */
  presses = {};
  seats = new Seats();
  melds = new Melds((meld) => this.presses.meld?.(meld));
  stock = h("button", { class: "stock", type: "button", onclick: () => this.presses.stock?.() });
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
    actions: h("div", { class: "actions-slot line" }),
  };
  #facts = h("div", { class: "round-facts line" });
  #duties = h("div", { class: "duties" });
  /** @type {Scene | null} */
  #scene = null;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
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
      h("div", { class: "board-head line spread" }, this.#facts, bar),
      heading(t("Players")),
      this.seats.others,
      heading(t("Melds")),
      h("div", { class: "middle" }, this.centre, captions),
      log,
      heading(t("Stock and pile")),
      h("div", { class: "piles" }, this.stock, this.lane),
      prompt,
      this.seats.own,
      h("div", { class: "hand" }, heading(t("Your hand")), this.hand.element),
      actions,
      tools,
      this.carried,
      this.flights.element,
    );

    // Drawing changes sizes, so it waits until the observer has finished reporting them.
    const observer = new ResizeObserver(() => settleAfter(nextFrame().then(() => this.#draw(0))));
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
    this.seats.react(events, this.#scene?.melds ?? []);
    this.#scene = scene;
    this.#draw(pace);

    const touched = this.melds.buttons.get(events.findLast((event) => event.meld)?.meld ?? 0);
    if (touched) this.melds.reveal(touched);
    if (before) {
      for (const flight of flightsFor(events, before, new Survey(this, scene), scene)) {
        this.flights.launch(flight, isWild(flight.card, scene.round), pace);
      }
      slideMelds(pace);
    }
    settleAfter(this.flights.landed());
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
      phone: layout.shape !== "round",
      watching: scene.seat === null,
    });

    redraw(this.#facts, facts(scene));
    redraw(this.#duties, duties(scene));
    this.seats.show(scene, layout.shape === "round");
    this.#drawStock(scene, layout);
    this.pile.show(pileCards(scene), layout.pile, pace);
    this.hand.show(handCards(scene), layout.hand, pace);
    this.#makeRoom(scene, layout);
    drawDeal(this.deal, scene, layout.melds);
    this.melds.show(scene.melds, scene.seats, { targets, hinted: hint?.melds ?? [] }, layout.melds);
  }

  /**
   * The melds get their room first. The log folds before their cards are trimmed, and the seats
   * before they are down to one row. Nothing below them moves, as a finger may be on its way there.
   * @param {Scene} scene
   * @param {Layout} layout
   */
  #makeRoom({ melds }, layout) {
    flag(this.root, {
      "log-folded": layout.shape === "sideways",
      "seats-folded": false,
      dealing: melds.length === 0,
    });
    if (layout.shape !== "upright") return;
    const cramped = () => this.centre.clientHeight < TWO_ROWS;
    flag(this.root, { "log-folded": cramped() || this.melds.cutFor(melds, layout.melds).trimmed });
    flag(this.root, { "seats-folded": cramped() });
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
    let words = low && count ? tn("{count} left", "{count} left", count) : count;
    if (count === 0) words = tc("the stock", "Empty");
    fill(
      this.stock,
      spoken(stockName(count, low)),
      count !== 0 && cardElement(null, { decorative: true }),
      count !== undefined && h("span", { class: "stock-count", "aria-hidden": true }, words),
    );
  }
}
