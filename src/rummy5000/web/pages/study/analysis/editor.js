// Entering a position: choose a place on the table, then tap its cards on the pack below.

import { cardCount, cardSymbol, rankOf, rankPlural } from "../../../board/cards.js";
import { fill, h, icon } from "../../../shared/dom.js";
import { cardName } from "../../../shared/widgets/card.js";
import {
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
    const { draft } = this;
    const { wild, seats, pile, melds } = draft;
    const used = [...seats.map(({ cards }) => cards), pile, ...melds].flat();
    fill(this.#totals, seats.map(totalField));
    return h(
      "div",
      { class: "entry grid snug" },
      h(
        "div",
        { class: "position entry-table felt" },
        this.#row(
          t("Wild"),
          null,
          wild ? h("b", {}, rankPlural(wild)) : t("Tap any card of the wild rank."),
        ),
        this.#row(t("Your hand"), seats[0].cards, null),
        this.#row(t("Pile"), pile, pile.length ? null : t("Oldest card first.")),
        melds.map((cards, index) =>
          this.#row(t("Meld {number}", { number: index + 1 }), cards, null),
        ),
        seats.map(
          (player, seat) =>
            seat > 0 && this.#row(seatName(seat), player.cards, this.#count(player, seat)),
        ),
        h(
          "div",
          { class: "row tight" },
          this.#adder(t("Add a meld"), false, () => {
            this.#place = melds.find((cards) => !cards.length) ?? melds[melds.push([]) - 1];
          }),
          this.#adder(t("Add a player"), seats.length >= MOST_PLAYERS, () =>
            seats.push(newPlayer()),
          ),
        ),
      ),
      h(
        "div",
        { class: "entry-keys stack" },
        this.#trouble(),
        packKeys(t("Cards to add"), Boolean(draft.rules.jokers), (card) => ({
          "data-used": used.some((each) => each.card === card),
          onclick: () => this.#edit(() => this.#add(card)),
        })),
        h(
          "div",
          { class: "row spread" },
          checkBox(t("I have already drawn"), draft.drawn, (drawn) =>
            this.#edit(() => Object.assign(draft, { drawn })),
          ),
          button(t("Analyse"), this.#submit, PRIMARY),
        ),
      ),
      this.#more,
    );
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

  /** @param {string} name @param {Placed[] | null} cards @param {Child} more */
  #row(name, cards, more) {
    const chosen = cards === this.#place;
    const choose = () => {
      this.#place = cards;
      this.#changed();
    };
    const atFault = cards && cards === this.draft.melds[(this.fault?.meld ?? 0) - 1];
    const state = { "data-chosen": chosen, "data-fault": Boolean(atFault) };
    // A tap anywhere in the row chooses it, except on one of its own controls.
    const onclick = (/** @type {Event} */ e) => e.target === e.currentTarget && choose();
    return h(
      "div",
      { class: "entry-row", role: "group", "aria-label": name, ...state },
      button(name, choose, { class: "button-quiet button-item", "aria-pressed": chosen }),
      h(
        "div",
        { class: "entry-cards row small muted", onclick },
        more,
        cards?.map((_, at) => this.#placed(cards, at, name)),
      ),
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
    const chip = {
      class: `entry-owner seat-${owner}`,
      type: "button",
      "data-key": `${row} ${at}`,
      "aria-label": t("Who scores the {card}: {name}", {
        card: cardName(card),
        name: seatName(owner),
      }),
      onclick: () => this.#edit(next),
    };
    return h("span", {}, face, h("button", chip, owner ? owner + 1 : t("You")));
  }

  /** @param {Player} player @param {number} seat */
  #count(player, seat) {
    const { seats, melds } = this.draft;
    const name = seatName(seat);
    /** @param {number} by */
    const step = (by) => () =>
      this.#edit(() =>
        Object.assign(player, { size: Math.max(player.cards.length, player.size + by) }),
      );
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
    return button([icon("plus"), name], () => this.#edit(add), {
      ...SMALL,
      "data-key": name,
      disabled,
    });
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
        return this.#submit();
      };
      return button(
        words.map((word) => word.split("=").map(cardSymbol).join("=")).join(" "),
        choose,
        SMALL,
      );
    });
    const text = choices.length
      ? t("What do the wilds in meld {number} stand for?", { number: meld })
      : detail;
    return (
      text &&
      h(
        "div",
        { class: "notice notice-error small", role: "alert" },
        text,
        h("div", { class: "row tight" }, choices),
      )
    );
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
