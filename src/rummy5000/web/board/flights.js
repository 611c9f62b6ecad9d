// Cards in the air. The board is always drawn as it now stands; a card that has just moved is
// hidden while a copy flies to it, so an animation never delays play or leaves anything behind.

import { h } from "../shared/dom.js";
import { cardElement } from "../shared/widgets/card.js";
import { clamp } from "./layout.js";

/**
 * @typedef {object} Flight
 * @property {string | null} card Null flies face down.
 * @property {Spot} from
 * @property {Spot} to
 * @property {number} delay
 *
 * @typedef {{ x: number, y: number, width: number, lying?: HTMLElement }} Spot
 *   The centre and width of the card `lying` there, which shows once its copy arrives. Where none
 *   lies, as on a player's plate, the copy fades.
 */

export const FLIGHT_MS = 380;

/**
 * @param {Element} card
 * @returns {Spot}
 */
export function spotOf(card) {
  const box = card.getBoundingClientRect();
  const width = card instanceof HTMLElement ? card.offsetWidth : box.width;
  return { x: box.x + box.width / 2, y: box.y + box.height / 2, width };
}

export class Flights {
  element = h("div", { class: "flights", "aria-hidden": true });
  /** @type {Set<Animation>} */
  #running = new Set();

  /**
   * @param {Flight} flight
   * @param {boolean} wild
   * @param {number} pace
   */
  launch({ card, from, to, delay }, wild, pace) {
    const lands = to.lying;
    const width = Math.max(lands ? to.width : from.width, 1);
    const small = lands ? lands.classList.contains("card-small") : width < 54;
    const copy = cardElement(card, { wild, small, decorative: true });
    copy.style.setProperty("--card-width", `${width}px`);
    this.element.append(copy);

    const origin = this.element.getBoundingClientRect();
    /** @param {Spot} spot @param {number} turn */
    const pose = ({ x, y, width: size }, turn = 0) =>
      `translate(${x - origin.x}px, ${y - origin.y}px) translate(-50%, -50%) ` +
      `rotate(${turn}deg) scale(${size / width})`;
    const midway = {
      x: (from.x + to.x) / 2,
      y: (from.y + to.y) / 2,
      width: Math.max(from.width, to.width) * (card ? 1.12 : 0.9),
    };
    const timing = { duration: FLIGHT_MS * pace, delay: delay * pace };
    const flying = copy.animate(
      [
        { transform: pose(from), opacity: from.lying ? 1 : 0 },
        { opacity: 1, offset: 0.1 },
        { transform: pose(midway, clamp((to.x - from.x) / 30, -9, 9)), offset: 0.5 },
        { opacity: 1, offset: 0.9 },
        { transform: pose(to), opacity: lands ? 1 : 0.2 },
      ],
      { ...timing, easing: "cubic-bezier(0.35, 0, 0.25, 1)", fill: "backwards" },
    );
    flying.addEventListener("finish", () => copy.remove());
    this.#track(flying);
    const hidden = lands?.closest(".meld-card") ?? lands;
    if (hidden) this.#track(hidden.animate({ opacity: [0, 0] }, timing.delay + timing.duration));
  }

  landed() {
    return Promise.allSettled([...this.#running].map((animation) => animation.finished));
  }

  /** Land everything at once. */
  finish() {
    for (const animation of this.#running) animation.finish();
  }

  /** @param {Animation} animation */
  #track(animation) {
    this.#running.add(animation);
    animation.addEventListener("finish", () => this.#running.delete(animation));
  }
}
