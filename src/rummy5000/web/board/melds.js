// The melds, as large as lets them all be seen at once.

import { changed, fill, find, flag, h, setLengths, spoken } from "../shared/dom.js";
import { t } from "../shared/words.js";
import { arrange, oneTabStop, slide, walkWithArrows } from "./group.js";
import { evenWidth, fits } from "./layout.js";
import { describeMeld, meldPicture, pictureHeight, pictureWidth } from "./meld-picture.js";

/** @import { Meld, Seat } from "../transport/types.js" */
/** @import { MeldSizes } from "./layout.js" */
/** @import { Cut } from "./meld-picture.js" */

const PADDING = 2;
const MARGIN = { x: 3, y: 4 };

/** @param {number} number */
const newButton = (number) => h("button", { class: "meld", type: "button", "data-meld": number });

/** @param {Meld[]} melds @param {Cut} cut */
const boxesOf = (melds, cut) => ({
  widths: melds.map((meld) => pictureWidth(meld, cut) + 2 * PADDING),
  height: pictureHeight(cut) + 2 * PADDING,
  gap: Math.round(cut.trimmed ? cut.cardWidth * 0.2 - 4 : cut.cardWidth * 0.2 - 3),
});

/** The number of the meld that an element is part of. @param {EventTarget | null} target */
export function meldAt(target) {
  const button = target instanceof Element && target.closest("[data-meld]");
  return button ? Number(button.getAttribute("data-meld")) : undefined;
}

export class Melds {
  /** By meld number. @type {Map<number, HTMLButtonElement>} */
  buttons = new Map();
  /** How many melds are scrolled out of sight. */
  more = h("span", { class: "melds-more badge optional", "aria-hidden": true });
  /** There are more than fit, even at their smallest. */
  crowded = false;

  /** @param {(meld: number) => void} onPress */
  constructor(onPress) {
    this.element = h("div", { class: "melds", role: "group", "aria-label": t("Melds") });
    this.element.addEventListener("click", ({ target }) => {
      const number = meldAt(target);
      if (number !== undefined) onPress(number);
    });
    this.element.addEventListener("scroll", () => this.#countHidden());
    walkWithArrows(this.element);
  }

  get #room() {
    const { clientWidth, clientHeight } = this.element;
    return { width: clientWidth - 2 * MARGIN.x, height: clientHeight - 2 * MARGIN.y };
  }

  /**
   * The best cut that the room allows now: whole cards, then trimmed ones, then a list that scrolls.
   * @param {Meld[]} melds
   * @param {MeldSizes} sizes
   * @returns {Cut & { scrolls?: boolean }}
   */
  cutFor(melds, { largest, smallest, plainUnder, whole, trimmed }) {
    const room = this.#room;
    for (let cardWidth = Math.floor(largest); cardWidth >= whole; cardWidth -= 1) {
      const cut = { cardWidth, plain: cardWidth < plainUnder };
      if (fits(boxesOf(melds, cut), room)) return cut;
    }
    for (let cardWidth = Math.floor(trimmed); ; cardWidth -= 1) {
      const cut = { cardWidth, plain: true, trimmed: true };
      const scrolls = !fits(boxesOf(melds, cut), room);
      if (!scrolls || cardWidth <= smallest) return { ...cut, scrolls };
    }
  }

  /**
   * @param {Meld[]} melds
   * @param {Seat[]} seats
   * @param {{ targets: Map<number, string>, hinted: number[] }} marks
   * @param {MeldSizes} sizes
   */
  show(melds, seats, { targets, hinted }, sizes) {
    const room = this.#room;
    const cut = this.cutFor(melds, sizes);
    const boxes = boxesOf(melds, cut);
    const spare = Math.floor((room.width - evenWidth(boxes, room)) / 2);
    setLengths(this.element, {
      gap: boxes.gap,
      "margin-x": MARGIN.x + spare,
      "margin-y": MARGIN.y,
    });
    flag(this.element, { scrolls: cut.scrolls });
    this.crowded = melds.length > 0 && Boolean(cut.scrolls);

    const buttons = melds.map(({ number }) => this.buttons.get(number) ?? newButton(number));
    this.buttons = new Map(melds.map(({ number }, place) => [number, buttons[place]]));
    arrange(this.element, buttons);
    const names = seats.map((seat) => seat.name);
    melds.forEach((meld, place) => {
      const button = buttons[place];
      if (changed(button, meld, cut, names)) {
        const words = [h("span", { class: "meld-offer" }), spoken(describeMeld(meld, seats))];
        fill(button, words, meldPicture(meld, seats, cut));
      }
      const offer = targets.get(meld.number);
      fill(find(".meld-offer", button), offer && [offer, spoken(":")]);
      flag(button, { offer, hint: hinted.includes(meld.number) });
    });

    const firstLit =
      this.buttons.get(hinted[0]) ?? buttons.find((button) => button.matches("[data-offer]"));
    oneTabStop(buttons, firstLit ?? buttons[0]);
    if (changed(this.element, [...targets], hinted, room) && firstLit) this.reveal(firstLit);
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
        if (button.isConnected && (dx || dy)) slide(button, `${dx}px ${dy}px`, "0 0", pace);
      }
    };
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
}
