// Entering a position: choose a place on the table, then tap its cards on the pack below.

import { cardCount, cardSymbol, rankOf, rankPlural } from "../../../board/cards.js";
import { fill, group, h, icon } from "../../../shared/dom.js";
import { cardName } from "../../../shared/widgets/card.js";
import {
  bareButton,
  button,
  checkBox,
  field,
  fold,
  iconButton,
  PRIMARY,
  SMALL,
} from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { rulesPicker } from "../../rules/editor/picker.js";
import { newPlayer } from "./draft.js";
import { cardButton, packKeys, seatName } from "./parts.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { Draft, Placed, Player } from "./draft.js" */
/** @import { Fault } from "./types.js" */

const MOST_PLAYERS = 8;

export class Editor {
  /** Where a tapped card goes. Null is the wild rank. @type {Placed[] | null} */
  #place;
  #totals = h("div", { class: "entry-totals tiles tight" });
  #more;
  #changed;
  #submit;
  /** @type {Fault | null} */
  fault = null;

  /**
   * @param {Draft} draft
   * @param {() => void} changed
   * @param {() => unknown} submit
   */
  constructor(draft, changed, submit) {
    this.draft = draft;
    this.#place = draft.wild ? draft.seats[0].cards : null;
    this.#changed = changed;
    this.#submit = submit;
    const picker = rulesPicker({
      rules: draft.rules,
      onchange: (rules) => this.#edit(() => Object.assign(draft, { rules })),
    });
    const optional = h("div", { class: "stack" }, this.#totals, picker.element);
    this.#more = fold(t("Totals and house rules"), optional);
  }

  build() {
    fill(this.#totals, this.draft.seats.map(totalField));
    return h("div", { class: "entry grid snug" }, this.#table(), this.#keys(), this.#more);
  }

  #table() {
    const { wild, seats, pile, melds } = this.draft;
    const rank = wild ? h("b", {}, rankPlural(wild)) : t("Tap any card of the wild rank.");
    const addMeld = () => {
      this.#place = melds.find((cards) => !cards.length) ?? melds[melds.push([]) - 1];
    };
    const adders = [
      this.#adder(t("Add a meld"), false, addMeld),
      this.#adder(t("Add a player"), seats.length >= MOST_PLAYERS, () => seats.push(newPlayer())),
    ];
    return h(
      "div",
      { class: "position entry-table felt" },
      this.#row(t("Wild"), null, rank),
      this.#row(t("Your hand"), seats[0].cards),
      this.#row(t("Pile"), pile, !pile.length && t("Oldest card first.")),
      melds.map((cards, index) => this.#row(t("Meld {number}", { number: index + 1 }), cards)),
      seats.map(
        ({ cards }, seat) => seat > 0 && this.#row(seatName(seat), cards, this.#count(seat)),
      ),
      h("div", { class: "row tight" }, adders),
    );
  }

  #keys() {
    const { draft } = this;
    const used = [...draft.seats.map(({ cards }) => cards), draft.pile, ...draft.melds].flat();
    const pack = packKeys(t("Cards to add"), Boolean(draft.rules.jokers), (card) => ({
      "data-used": used.some((each) => each.card === card),
      onclick: () => this.#edit(() => this.#add(card)),
    }));
    const drawn = checkBox(t("I have already drawn"), draft.drawn, (drawn) =>
      this.#edit(() => (draft.drawn = drawn)),
    );
    const analyse = button(t("Analyse"), () => this.#finish(), PRIMARY);
    const foot = h("div", { class: "row spread" }, drawn, analyse);
    return h("div", { class: "entry-keys stack" }, this.#trouble(), pack, foot);
  }

  /** Empty melds are dropped, so the next card must not be meant for one. */
  #finish() {
    const { melds, seats } = this.draft;
    if (melds.some((cards) => !cards.length && cards === this.#place)) this.#place = seats[0].cards;
    this.draft.melds = melds.filter((cards) => cards.length);
    return this.#submit();
  }

  /** @param {() => unknown} change */
  #edit(change) {
    change();
    this.fault = null;
    this.#changed();
  }

  /** @param {string} card */
  #add(card) {
    const { draft } = this;
    if (!this.#place) {
      draft.wild = rankOf(card);
      this.#place = draft.seats[0].cards;
    } else if (draft.melds.includes(this.#place)) {
      this.#place.push({ card, owner: this.#place.at(-1)?.owner ?? 1 });
    } else {
      this.#place.push({ card });
    }
    for (const player of draft.seats) player.size = Math.max(player.size, player.cards.length);
  }

  /** @param {string} name @param {Placed[] | null} cards @param {Child} [more] */
  #row(name, cards, more) {
    const chosen = cards === this.#place;
    const choose = () => {
      this.#place = cards;
      this.#changed();
    };
    const atFault = cards && cards === this.draft.melds[(this.fault?.meld ?? 0) - 1];
    // A tap anywhere in the row chooses it, except on one of its own controls.
    const onclick = (/** @type {Event} */ e) => e.target === e.currentTarget && choose();
    const faces = cards?.map((_, at) => this.#placed(cards, at, name));
    return group(
      name,
      { class: "entry-row", "data-chosen": chosen, "data-fault": atFault },
      button(name, choose, { class: "button-quiet button-item", "aria-pressed": chosen }),
      h("div", { class: "entry-cards row small muted", onclick }, more, faces),
    );
  }

  /** @param {Placed[]} cards @param {number} at @param {string} row */
  #placed(cards, at, row) {
    const { card, owner } = cards[at];
    const face = cardButton(card, card === "JK" || rankOf(card) === this.draft.wild, {
      "aria-label": t("Remove the {card}", { card: cardName(card) }),
      "data-fault": card === this.fault?.card,
      onclick: () => this.#edit(() => cards.splice(at, 1)),
    });
    if (owner === undefined) return face;
    // The cards after it usually score for the same player, so they follow.
    const next = () => {
      for (const each of cards.slice(at).filter((each) => each.owner === owner))
        each.owner = (owner + 1) % this.draft.seats.length;
    };
    const values = { card: cardName(card), name: seatName(owner) };
    const chip = {
      class: `entry-owner seat-${owner}`,
      "aria-label": t("Who scores the {card}: {name}", values),
      onclick: () => this.#edit(next),
    };
    return h("span", {}, face, bareButton(`${row} ${at}`, chip, owner ? owner + 1 : t("You")));
  }

  /** @param {number} seat */
  #count(seat) {
    const { seats, melds } = this.draft;
    const player = seats[seat];
    const name = seatName(seat);
    /** @param {number} by */
    const step = (by) => () =>
      this.#edit(() => (player.size = Math.max(player.cards.length, player.size + by)));
    const leave = () => {
      seats.pop();
      for (const each of melds.flat()) each.owner = Math.min(each.owner ?? 1, seat - 1);
      if (this.#place === player.cards) this.#place = seats[0].cards;
    };
    return [
      iconButton("minus", t("{name}: one card fewer", { name }), step(-1)),
      h("output", {}, cardCount(player.size)),
      iconButton("plus", t("{name}: one card more", { name }), step(1)),
      seat > 1 &&
        seat === seats.length - 1 &&
        iconButton("trash", t("Remove {name}", { name }), () => this.#edit(leave)),
    ];
  }

  /** @param {string} name @param {boolean} disabled @param {() => unknown} add */
  #adder(name, disabled, add) {
    const look = { ...SMALL, "data-key": name, disabled };
    return button([icon("plus"), name], () => this.#edit(add), look);
  }

  /** A meld that could be read in several ways offers each. */
  #trouble() {
    const { detail, meld = 0, readings = [] } = this.fault ?? {};
    const cards = this.draft.melds[meld - 1];
    const choices = (cards ? readings : []).map((reading) => {
      const words = reading.split(" ").slice(1);
      const placed = words.map((word) => {
        const [card, as] = word.split("=");
        return { ...cards.find((each) => each.card === card), card, as };
      });
      const choose = () => {
        cards.splice(0, cards.length, ...placed);
        return this.#finish();
      };
      const label = words.map((word) => word.split("=").map(cardSymbol).join("=")).join(" ");
      return button(label, choose, SMALL);
    });
    const text = choices.length
      ? t("What do the wilds in meld {number} stand for?", { number: meld })
      : detail;
    const offered = h("div", { class: "row tight" }, choices);
    return text && h("div", { class: "notice notice-error small", role: "alert" }, text, offered);
  }
}

/** @param {Player} player @param {number} seat */
function totalField(player, seat) {
  // Drawing the page again here would swallow the tap that left the field.
  const oninput = () => {
    player.total = Number.isNaN(input.valueAsNumber) ? null : Math.round(input.valueAsNumber);
  };
  const input = h("input", { type: "number", value: player.total, oninput });
  return field(seatName(seat), input);
}
