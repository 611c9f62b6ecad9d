// Skill and luck, side by side for every player, and one player's rounds.

import { figure } from "../../../board/cards.js";
import { fill, h } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { address, game } from "../game.js";

/** @import { Findings } from "../game.js" */

/** A count within this many of its usual spread is ordinary luck. */
const ORDINARY = 1;
/** The end of the luck gauge, likewise. */
const EXTREME = 2.5;
/** Bars are never drawn to a finer scale, so that one slip does not look like a disaster. */
const LEAST_SCALE = 100;

export class Players {
  /** @type {HTMLElement[]} */
  #figures = game.seats.map(() => h("span", { class: "player-figures" }));

  /**
   * @param {HTMLElement} holder
   * @param {number} chosen
   * @param {(seat: number) => void} onChoose
   */
  constructor(holder, chosen, onChoose) {
    const choices = game.seats.map(({ name, bot }, seat) =>
      h(
        "label",
        { class: `player seat-${seat}`, "data-chosen": seat === chosen },
        h("input", {
          type: "radio",
          name: "seat",
          checked: seat === chosen,
          onchange: () => {
            choices.forEach((choice, each) => {
              choice.toggleAttribute("data-chosen", each === seat);
            });
            onChoose(seat);
          },
        }),
        avatar(name, seat, Boolean(bot)),
        h(
          "span",
          { class: "player-name" },
          h("bdi", {}, name),
          bot && bot !== name && [" ", h("small", {}, bot)],
        ),
        this.#figures[seat],
      ),
    );
    holder.append(...choices);
  }

  /**
   * @param {Findings[][]} bySeat
   * @param {number} rounds How many each seat will have.
   */
  show(bySeat, rounds) {
    const scale = Math.max(LEAST_SCALE, ...bySeat.map((findings) => total(findings, lostIn)));
    bySeat.forEach((findings, seat) => {
      this.#figures[seat].toggleAttribute("data-waiting", findings.length < rounds);
      fill(this.#figures[seat], skill(findings, scale), luck(findings));
    });
  }
}

/**
 * @param {HTMLElement} list
 * @param {Map<number, Findings>} found
 * @param {number} seat
 */
export function roundBars(list, found, seat) {
  const scale = Math.max(LEAST_SCALE, ...[...found.values()].map(lostIn));
  for (let round = 1; round <= game.rounds; round += 1) {
    if (list.children.length < round) list.append(h("li", {}, h("a", {}, h("i"), round)));
    const link = /** @type {HTMLAnchorElement} */ (list.children[round - 1].firstElementChild);
    const findings = found.get(round);
    const lost = findings ? lostIn(findings) : 0;
    link.href = address("review", { round, seat });
    link.title = `Round ${round}${findings ? `: ${figure(lost)} points given away` : ""}`;
    link.ariaLabel = link.title;
    link.style.setProperty("--share", String(lost / scale));
  }
}

/** @param {Findings[]} findings @param {number} scale */
function skill(findings, scale) {
  const lost = total(findings, lostIn);
  const decisions = total(findings, (each) => each.decisions);
  const sound = decisions - total(findings, (each) => each.mistakes.length);
  return gauge(
    findings.length ? `${figure(lost)} given away` : "Skill",
    h("i", { class: "gauge-lost", "--from": 0, "--to": lost / scale }),
    findings.length ? `${sound} of ${decisions} decisions sound` : "To come",
  );
}

/** @param {Findings[]} findings */
function luck(findings) {
  const received = total(findings, (each) => each.received);
  const expected = total(findings, (each) => each.expected);
  const spreads = (received - expected) / Math.sqrt(Math.max(expected, 1) * 0.7);
  const point = 0.5 + Math.max(-0.5, Math.min(0.5, spreads / EXTREME / 2));
  const word = spreads > ORDINARY ? "Lucky" : spreads < -ORDINARY ? "Unlucky" : "Ordinary luck";
  const cards = received === 1 ? "1 ace or wild" : `${received} aces and wilds`;
  return gauge(
    findings.length ? word : "Luck",
    h("i", { class: "gauge-luck", "--from": Math.min(0.5, point), "--to": Math.max(0.5, point) }),
    findings.length ? `${cards}, ${expected.toFixed(1)} expected` : "To come",
  );
}

/** @param {string} title @param {HTMLElement} bar @param {string} detail */
function gauge(title, bar, detail) {
  const track = h("span", { class: "gauge-track" }, bar);
  return h("span", { class: "gauge" }, h("b", {}, title), track, h("small", {}, detail));
}

/** @param {Findings} findings */
const lostIn = ({ mistakes }) => total(mistakes, ({ cost }) => cost);

/**
 * @template Item
 * @param {Item[]} items
 * @param {(item: Item) => number} amount
 */
const total = (items, amount) => items.reduce((sum, item) => sum + amount(item), 0);
