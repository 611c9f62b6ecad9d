// The ways to play a position, one of them stepped through on the table, and the unseen cards.

import { sum } from "../../../board/cards.js";
import { h, icon } from "../../../shared/dom.js";
import { cardName } from "../../../shared/widgets/card.js";
import { bareButton, button, iconButton, SMALL } from "../../../shared/widgets/controls.js";
import { figure, signed, t, tn } from "../../../shared/words.js";
import { packKeys, percent } from "./parts.js";
import { tableAt } from "./table.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { Analysis, Option } from "./types.js" */

/**
 * @typedef {object} Actions
 * @property {() => void} changed
 * @property {(move: string | null) => void} tryMove Null takes the last one back.
 * @property {(card: string) => void} suppose That this card was drawn.
 */

const WORTH = t(
  "A turn’s worth is your expected points at the end of the round, less the others’ average, as the expert judges it. The chances suppose that medium bots play every seat from then on.",
);
const RISK = t(
  "Under each card is its risk as a discard: the chance that the next player could put it on the table at once.",
);

/** @param {Option} option */
const ownSteps = ({ steps }) => steps.filter(({ own }) => own).length;

/** How the figures are to be read. @param {Option} option */
function method({ wins }) {
  const more =
    wins === null && h("p", {}, t("Enter the totals to see the chance of winning the game."));
  return h("div", { class: "stack tight small muted" }, h("p", {}, WORTH), h("p", {}, RISK), more);
}

export class Results {
  /** The key of the option on the table. @type {string | undefined} */
  #chosen;
  #step = 0;
  /** @type {number[]} */
  #selected = [];
  #actions;

  /** @param {Analysis} analysis @param {Actions} actions @param {boolean} fromTheStart */
  constructor(analysis, actions, fromTheStart) {
    this.analysis = analysis;
    this.#actions = actions;
    const own = analysis.options.find(ownSteps);
    if (own && !fromTheStart) [this.#chosen, this.#step] = [own.key, ownSteps(own)];
  }

  /** @param {Child} tools */
  build(tools) {
    const { analysis } = this;
    const { options, position } = analysis;
    const option = options.find(({ key }) => key === this.#chosen) ?? options[0];
    const own = options.find(ownSteps);
    const frame = option.steps[this.#step - 1]?.frame ?? position;
    const atOwn = own ? option === own && this.#step === ownSteps(own) : this.#step === 0;
    const touch = {
      selected: this.#selected,
      select: (/** @type {number} */ place) => this.#select(place),
      play: this.#actions.tryMove,
    };
    const cards = this.#selected.map((place) => frame.hand[place]);
    const offered = analysis.next.filter((move) =>
      cards.length
        ? cards.every((card) => card && move.cards.includes(card))
        : !move.cards.length && !move.depth && !move.stock,
    );
    const undo = { ...SMALL, "data-key": "undo" };
    const tip = h("p", { class: "small muted" }, t("Tap a card to try a move of your own."));
    const moves = [
      atOwn && offered.map(({ move, text }) => button(text, () => touch.play(move), SMALL)),
      own ? button([icon("undo"), t("Undo")], () => touch.play(null), undo) : !cards.length && tip,
    ];
    const table = [
      tableAt(analysis, frame, option.steps[this.#step], atOwn ? touch : null),
      this.#stepper(option),
      h("div", { class: "row tight" }, moves),
    ];
    const list = {
      class: "plain-list stack tight results-options",
      "aria-label": t("Ways to play"),
    };
    const ways = options.map((each) => this.#option(each, each === option));
    return h(
      "div",
      { class: "results grid snug" },
      h("div", { class: "results-table stack" }, table),
      h("ol", list, ways),
      h("div", { class: "stack" }, tools, this.#unseen(), method(option)),
    );
  }

  /** @param {number} place */
  #select(place) {
    const others = this.#selected.filter((each) => each !== place);
    this.#selected = others.length < this.#selected.length ? others : [...others, place];
    this.#actions.changed();
  }

  /** @param {Option} option @param {number} step */
  #show({ key }, step) {
    [this.#chosen, this.#step, this.#selected] = [key, step, []];
    this.#actions.changed();
  }

  /** @param {Option} option */
  #stepper(option) {
    const step = this.#step;
    const coming = option.steps[step];
    const words = coming
      ? t("Next: {move}", { move: coming.text })
      : option.steps[0].stock
        ? t("Choose the card that you drew, among the unseen cards.")
        : t("That is the whole turn.");
    /** @type {(picture: string, label: string, to: number) => HTMLElement} */
    const stepTo = (picture, label, to) => {
      const look = { "aria-disabled": to < 0 || to > option.steps.length };
      return iconButton(picture, label, () => this.#show(option, to), look);
    };
    return h(
      "div",
      { class: "line centred" },
      stepTo("left", t("Previous move"), step - 1),
      h("p", { class: "small grow", role: "status" }, words),
      stepTo("right", t("Next move"), step + 1),
    );
  }

  /** @param {Option} option @param {boolean} shown */
  #option(option, shown) {
    const { steps, value, margin, cost, close, goes_out, wins, reason, key } = option;
    const best = option === this.analysis.options[0];
    const standing = best
      ? t("Best")
      : close
        ? t("Too close to call")
        : tn("Costs {count} point", "Costs {count} points", cost);
    const onclick = () => this.#show(option, ownSteps(option));
    const worth = [h("b", {}, signed(value)), h("small", {}, `± ${figure(margin)}`)];
    const moves = [
      ownSteps(option) > 0 && h("span", { class: "badge badge-gold" }, t("Your move")),
      steps.map(({ text, own }) => h(own ? "b" : "span", {}, " ", t("{move}.", { move: text }))),
    ];
    const chances = [
      h("b", { "data-worse": !best && !close }, standing),
      h("span", {}, t("Out first: {chance}", { chance: percent(goes_out) })),
      wins !== null && h("span", {}, t("Wins the game: {chance}", { chance: percent(wins) })),
    ];
    const words = [h("span", {}, moves), reason && h("small", {}, reason), h("small", {}, chances)];
    const face = [h("span", { class: "way-worth" }, worth), h("span", {}, words)];
    const look = { class: "choice way small", "aria-pressed": shown, onclick };
    return h("li", {}, bareButton(key, look, face));
  }

  #unseen() {
    const { unseen, helpful, odds, position, next, options } = this.analysis;
    const total = sum(Object.values(unseen));
    const mayDraw = next.some(({ stock }) => stock) || options.some(({ steps }) => steps[0].stock);
    const keys = packKeys(t("Unseen cards"), Boolean(position.rules.jokers), (card) => ({
      "aria-label": helpful.includes(card)
        ? t("{card}, would help", { card: cardName(card) })
        : cardName(card),
      "aria-hidden": !unseen[card],
      "data-used": !unseen[card],
      "data-helps": helpful.includes(card),
      "data-copies": unseen[card] > 1 ? unseen[card] : null,
      disabled: !unseen[card] || !mayDraw,
      onclick: () => this.#actions.suppose(card),
    }));
    const chance =
      total > 0 &&
      t("The chance of drawing one is {chance}.", { chance: percent(helpful.length / total) });
    return h(
      "section",
      { class: "stack tight" },
      h("h2", { class: "eyebrow" }, t("Unseen cards")),
      keys,
      h("p", { class: "small" }, odds, " ", position.stock > 0 && chance),
    );
  }
}
