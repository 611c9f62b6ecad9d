// The melds, with who scores each card and what each wild stands for.

import { fill, find, h } from "../shared/dom.js";
import { cardElement, cardName } from "../shared/widgets/card.js";
import { t } from "../shared/words.js";
import { cardSymbol, monograms, rankOf, rankPlural } from "./cards.js";
import { arrange, changed, flag, oneTabStop, setLengths, spoken, walkWithArrows } from "./group.js";
import { ASPECT, evenWidth, fitWrapped } from "./layout.js";

/** @import { Meld, Seat, TableCard } from "../transport/types.js" */
/** @import { Sizes } from "./layout.js" */

const PADDING = 3;
/** Round all the melds: room for a label above, and the edge of the screen beside. */
const MARGIN = { x: 4, y: 11 };
const SLIDE_MS = 260;

/** @param {number} cardWidth */
const ribbonHeight = (cardWidth) => Math.max(13, Math.round(cardWidth * 0.22));

export class Melds {
  /** By meld number. @type {Map<number, HTMLButtonElement>} */
  buttons = new Map();
  /** How many melds are scrolled out of sight. */
  more = h("span", { class: "melds-more", "aria-hidden": true });
  #onPress;

  /** @param {(meld: number) => void} onPress */
  constructor(onPress) {
    this.#onPress = onPress;
    this.element = h("div", { class: "melds", role: "group", "aria-label": t("Melds") });
    this.element.addEventListener("scroll", () => this.#countHidden());
    walkWithArrows(this.element);
  }

  /**
   * @param {Meld[]} melds
   * @param {Seat[]} seats
   * @param {{ targets: Map<number, string>, hinted: number[] }} marks
   * @param {Sizes} sizes
   */
  show(melds, seats, { targets, hinted }, sizes) {
    /** @param {number} cardWidth */
    const measure = (cardWidth) => ({
      widths: melds.map((meld) => sum(strips(meld, cardWidth, sizes.plainUnder)) + 2 * PADDING),
      height: cardWidth * ASPECT + ribbonHeight(cardWidth) + 2 + 2 * PADDING,
      gap: Math.round(cardWidth * 0.22) - 3,
    });
    const width = this.element.clientWidth - 2 * MARGIN.x;
    const height = this.element.clientHeight - 2 * MARGIN.y;
    const cardWidth = fitWrapped(measure, { width, height }, sizes);
    const boxes = measure(cardWidth);
    const spare = Math.floor((width - evenWidth(boxes, { width, height })) / 2);
    setLengths(this.element, {
      gap: boxes.gap,
      "margin-x": MARGIN.x + spare,
      "margin-y": MARGIN.y,
    });

    this.buttons = new Map(melds.map(({ number }) => [number, this.#button(number)]));
    const buttons = [...this.buttons.values()];
    arrange(this.element, buttons);
    const names = seats.map((seat) => seat.name);
    melds.forEach((meld, place) => {
      const button = buttons[place];
      if (changed(button, meld, cardWidth, sizes.plainUnder, names)) {
        fill(
          button,
          h("span", { class: "meld-offer" }),
          spoken(describeMeld(meld, seats)),
          meldPicture(meld, seats, cardWidth, sizes.plainUnder),
        );
      }
      const offer = targets.get(meld.number);
      fill(find(".meld-offer", button), offer && [offer, spoken(":")]);
      flag(button, { offer, hint: hinted.includes(meld.number) });
    });

    const firstLit = buttons.find((button) => button.matches("[data-offer], [data-hint]"));
    oneTabStop(buttons, firstLit ?? buttons[0]);
    if (changed(this.element, [...targets], hinted) && firstLit) this.reveal(firstLit);
    this.#countHidden();
  }

  /** Notes where the melds lie, and returns what slides them from there to their new places. */
  mark() {
    const before = [...this.buttons.values()].map((button) => ({
      button,
      x: button.offsetLeft,
      y: button.offsetTop,
    }));
    return (/** @type {number} */ pace) => {
      for (const { button, x, y } of before) {
        const [dx, dy] = [x - button.offsetLeft, y - button.offsetTop];
        if (!button.isConnected || (!dx && !dy)) continue;
        const timing = { duration: SLIDE_MS * pace, easing: "ease" };
        button.animate({ translate: [`${dx}px ${dy}px`, "0 0"] }, timing);
      }
    };
  }

  /** Whether there are more than fit, even at their smallest. */
  get crowded() {
    const { scrollHeight, clientHeight } = this.element;
    return this.buttons.size > 0 && scrollHeight > clientHeight + MARGIN.y;
  }

  #countHidden() {
    const { scrollTop, clientHeight } = this.element;
    const middles = [...this.buttons.values()].map((b) => b.offsetTop + b.offsetHeight / 2);
    const above = middles.filter((middle) => middle < scrollTop).length;
    const below = middles.filter((middle) => middle > scrollTop + clientHeight).length;
    this.more.textContent = [above && `↑${above}`, below && `↓${below}`].filter(Boolean).join(" ");
  }

  /**
   * Scroll a crowded table to one meld, and leave the page where it is.
   * @param {HTMLElement} button
   */
  reveal(button) {
    const room = this.element.getBoundingClientRect();
    const box = button.getBoundingClientRect();
    if (box.top >= room.top && box.bottom <= room.bottom) return;
    this.element.scrollTop += (box.top + box.bottom - room.top - room.bottom) / 2;
  }

  /** @param {number} number */
  #button(number) {
    return (
      this.buttons.get(number) ??
      h("button", {
        class: "meld",
        type: "button",
        "data-meld": number,
        onclick: () => this.#onPress(number),
      })
    );
  }
}

/**
 * A meld's cards, over a ribbon that names whoever scores them.
 * @param {Meld} meld
 * @param {Seat[]} seats
 * @param {number} cardWidth
 */
export function meldPicture(meld, seats, cardWidth, plainUnder = 54) {
  const widths = strips(meld, cardWidth, plainUnder);
  const marks = monograms(seats);
  const ribbon = ribbonHeight(cardWidth);
  const cards = meld.cards.map(({ card, as }, place) =>
    h(
      "span",
      { class: "meld-card", "--strip": `${widths[place]}px` },
      cardElement(card, {
        wild: Boolean(as),
        small: cardWidth < plainUnder,
        bare: Boolean(as),
        decorative: true,
      }),
      as && h("span", { class: "meld-as", "--letters": as.length + 1 }, `=${cardSymbol(as)}`),
    ),
  );
  const ribbons = stretches(meld.cards).map(({ owner, from, to }) => {
    const width = sum(widths.slice(from, to));
    const { name } = seats[owner];
    return h(
      "span",
      { class: `seat-${owner}`, "--strip": `${width}px` },
      (name.length + 1) * ribbon * 0.46 < width ? name : marks[owner],
    );
  });
  return h(
    "span",
    {
      class: "meld-picture",
      "--card-width": `${cardWidth}px`,
      "--ribbon": `${ribbon}px`,
      "aria-hidden": true,
    },
    h("span", { class: "meld-cards" }, cards),
    h("span", { class: "meld-owners" }, ribbons),
  );
}

/**
 * "Run: 4 of hearts, 7 of spades as 5 of hearts (Zoë); 6 of hearts (Max)"
 * @param {Meld} meld
 * @param {Seat[]} seats
 */
export function describeMeld(meld, seats) {
  /** @param {TableCard} laid */
  const name = ({ card, as }) =>
    as && meld.kind === "run"
      ? t("{card} as {other}", { card: cardName(card), other: cardName(as) })
      : cardName(card, Boolean(as));
  const parts = stretches(meld.cards).map(
    ({ owner, from, to }) =>
      `${meld.cards.slice(from, to).map(name).join(", ")} (${seats[owner].name})`,
  );
  const [first] = meld.cards;
  const cards = parts.join("; ");
  return meld.kind === "run"
    ? t("Run: {cards}", { cards })
    : t("Set of {ranks}: {cards}", { ranks: rankPlural(first.as ?? rankOf(first.card)), cards });
}

/**
 * How much of each card shows. A wild shows more, to make room for what it stands for.
 * @param {Meld} meld
 * @param {number} cardWidth
 * @param {number} plainUnder
 */
function strips({ cards }, cardWidth, plainUnder) {
  const index = cardWidth * (cardWidth < plainUnder ? 0.54 : 0.36);
  const wild = Math.min(cardWidth, Math.max(index, cardWidth * 0.56, 32));
  return cards.map(({ as }, place) =>
    Math.round(place === cards.length - 1 ? cardWidth : as ? wild : index),
  );
}

/**
 * Neighbouring cards that score for one player.
 * @param {TableCard[]} cards
 */
function stretches(cards) {
  /** @type {{ owner: number, from: number, to: number }[]} */
  const found = [];
  cards.forEach(({ owner }, place) => {
    const last = found.at(-1);
    if (last?.owner === owner) last.to = place + 1;
    else found.push({ owner, from: place, to: place + 1 });
  });
  return found;
}

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
