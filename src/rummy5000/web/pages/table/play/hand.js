// The player's own cards: their order, which are new and which are selected. The server knows
// none of this, so the order is kept in the browser.

import { isWild, placesOf, rankOf, suitOf } from "../../../board/cards.js";
import { setting } from "../../../shared/settings.js";
import { id, state } from "../page.js";
import { markCards } from "../preferences.js";

/** @import { Round } from "../../../transport/types.js" */

/**
 * @typedef {"suit" | "rank"} Sort
 * @typedef {{ card: string, held: boolean, fresh: boolean }} Slot
 *   A card that has left the hand keeps its slot, so that Undo puts it back where it was.
 * @typedef {{ table: string, round: number, sort: Sort | null, slots: Slot[], order?: number[] }} Kept
 *   A shared device keeps no cards: `order` is where each would lie if they were sorted by name.
 */

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "JK"];
/** Black and red by turns. */
const SUITS = "SHCD";
const TABLES_KEPT = 20;

const kept = setting("hands", /** @type {Kept[]} */ ([]));
const favouriteSort = setting("sort", /** @type {Sort} */ ("suit"));

class Hand {
  /** Null once a card has been moved by hand. @type {Sort | null} */
  sort = null;
  /** @type {Set<Slot>} */
  selected = new Set();
  /** @type {Slot[]} */
  #slots = [];
  /** @type {Round | null} */
  #round = null;
  /** On a shared device, the seat whose cards these are. @type {number | null} */
  #sharer = null;

  /** From left to right. */
  get held() {
    return this.#slots.filter((slot) => slot.held);
  }

  get cards() {
    return this.held.map(({ card }) => card);
  }

  /** The sets and runs that are ready, unless the player has turned marks off. */
  get groups() {
    if (!markCards.get()) return [];
    const { held } = this;
    const slots = placesOf(state.groups.flat(), this.cards).map((place) => held[place]);
    return state.groups.map(({ length }) => slots.splice(0, length));
  }

  /** The other sort, or after a card has been moved by hand, the last one again. */
  get nextSort() {
    if (!this.sort) return favouriteSort.get();
    return this.sort === "suit" ? "rank" : "suit";
  }

  get selectedCards() {
    return this.held.filter((slot) => this.selected.has(slot)).map((slot) => slot.card);
  }

  /** @param {boolean} undone The cards that come back are not new. */
  follow(undone) {
    const { hand: cards, round, you, board } = state;
    if (!round || !cards) {
      this.#round = null;
      this.#slots = [];
      this.selected.clear();
      return;
    }
    this.#sharer = you.seats.length > 1 ? you.seat : null;
    const dealt = round.number !== this.#round?.number && !this.#recall(round, cards);
    this.#round = round;

    // Of two twins, the one that has left is the one that was selected.
    const arrived = [...cards];
    const chosen = (/** @type {Slot} */ slot) => Number(this.selected.has(slot));
    for (const slot of this.held.sort((a, b) => chosen(a) - chosen(b))) {
      const place = arrived.indexOf(slot.card);
      slot.held = place >= 0;
      if (slot.held) arrived.splice(place, 1);
    }
    if (!you.turn || board?.step === "pickup") {
      this.#slots = this.held;
      for (const slot of this.#slots) slot.fresh = false;
    }
    for (const card of arrived) {
      const former = undone && this.#slots.find((slot) => !slot.held && slot.card === card);
      if (former) former.held = true;
      else this.#slots.push({ card, held: true, fresh: !dealt });
    }
    this.arrange();
  }

  /** @param {Sort} sort */
  sortBy(sort) {
    this.sort = sort;
    favouriteSort.set(sort);
    this.arrange();
  }

  /**
   * @param {Slot} slot
   * @param {number} place
   */
  move(slot, place) {
    const displaced = this.held[place];
    if (!slot.held || !displaced || displaced === slot) return;
    const to = this.#slots.indexOf(displaced);
    this.#slots.splice(this.#slots.indexOf(slot), 1);
    this.#slots.splice(to, 0, slot);
    this.sort = null;
    this.arrange();
  }

  /** Returns what puts the cards back in the order that they are in now. */
  snapshot() {
    const { sort } = this;
    const order = [...this.#slots];
    return () => {
      this.sort = sort;
      this.#slots.sort((a, b) => order.indexOf(a) - order.indexOf(b));
      this.arrange();
    };
  }

  /**
   * Start a round, as it was left if this browser has seen it before.
   * @param {Round} round
   * @param {string[]} hand
   */
  #recall(round, hand) {
    const found = kept.get().find((k) => k.table === this.#key && k.round === round.number);
    const byName = [...hand].sort();
    const slot = (/** @type {number} */ place) => ({
      card: byName[place],
      held: true,
      fresh: false,
    });
    this.#slots = found?.order?.filter((place) => place in byName).map(slot) ?? found?.slots ?? [];
    this.sort = found ? found.sort : favouriteSort.get();
    return Boolean(found);
  }

  get #key() {
    return this.#sharer === null ? id : `${id} ${this.#sharer}`;
  }

  /** A sorted hand has its ready melds on the left. An order made by hand is never disturbed. */
  arrange() {
    const { sort } = this;
    const round = this.#round;
    if (!round) return;
    if (sort) {
      /** @type {(a: Slot, b: Slot) => number} */
      const inOrder = (a, b) => weight(a.card, sort, round) - weight(b.card, sort, round);
      const grouped = this.groups.sort(([a], [b]) => inOrder(a, b)).flat();
      this.#slots = [...new Set([...grouped, ...this.#slots.sort(inOrder)])];
    }
    const others = kept.get().filter(({ table }) => table !== this.#key);
    const byName = this.held.sort((a, b) => (a.card < b.card ? -1 : 1));
    const order = this.held.map((slot) => byName.indexOf(slot));
    const cards = this.#sharer === null ? { slots: this.#slots } : { slots: [], order };
    const own = { table: this.#key, round: round.number, sort, ...cards };
    kept.set([own, ...others].slice(0, TABLES_KEPT));
  }
}

export const hand = new Hand();

/**
 * Wilds go together on the right.
 * @param {string} card
 * @param {Sort} sort
 * @param {Round} round
 */
export function weight(card, sort, round) {
  const rank = RANKS.indexOf(rankOf(card));
  const suit = SUITS.indexOf(suitOf(card));
  if (isWild(card, round)) return 1000 + rank * 10 + suit;
  return sort === "suit" ? suit * 100 + rank : rank * 10 + suit;
}
