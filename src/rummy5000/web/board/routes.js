// Which cards fly, from where and to where, for the events that led to a scene.

import { sum } from "./cards.js";
import { dealingOrder } from "./deal.js";
import { FLIGHT_MS, spotOf } from "./flights.js";

/** @import { Round, TableEvent } from "../transport/types.js" */
/** @import { Board, Scene } from "./board.js" */
/** @import { Flight, Spot } from "./flights.js" */

/** After a skip or a slow line, only the last few events are worth watching. */
const MOST_EVENTS = 5;
const NEXT_CARD_MS = 55;
const NEXT_EVENT_MS = 260;
const NEXT_UPCARD_MS = 150;
const DEALING_MS = 900;

/** Where every card lies at one moment. */
export class Survey {
  /** @type {Map<string, { cards: Spot[], whole: Spot }>} */
  #zones = new Map();
  #carried;

  /**
   * @param {Board} board
   * @param {Scene} scene
   */
  constructor(board, scene) {
    this.#carried = board.carried;
    this.#note("stock", board.stock);
    this.#note("pile", board.pile.element, board.pile.buttons.at(-1) ?? board.stock);
    this.#note("deal", board.deal);
    for (const [number, button] of board.melds.buttons) this.#note(`meld ${number}`, button);
    scene.seats.forEach((_, seat) => {
      const holder = seat === scene.seat ? board.hand.element : board.seats.plate(seat).element;
      this.#note(`seat ${seat}`, holder);
    });
  }

  /**
   * One card in a zone, which is then not offered again, or else the zone itself.
   * @param {string} zone
   * @param {string | null} card
   */
  find(zone, card) {
    const { cards = [], whole } = this.#zones.get(zone) ?? {};
    const place = cards.findLastIndex(({ lying }) => lying?.dataset.card === card);
    return place < 0 ? whole : cards.splice(place, 1)[0];
  }

  /**
   * @param {string} zone
   * @param {HTMLElement} holder
   * @param {HTMLElement} middle Stands for the zone as a whole.
   */
  #note(zone, holder, middle = holder) {
    const faces = /** @type {NodeListOf<HTMLElement>} */ (
      holder.querySelectorAll('.card:not([data-card="back"])')
    );
    const cards = [...faces].map((lying) => {
      const copy = `[data-card="${lying.dataset.card}"]`;
      const carried = lying.closest("[data-carried]") && this.#carried.querySelector(copy);
      return { ...spotOf(carried ?? lying), lying };
    });
    const whole = spotOf(middle);
    this.#zones.set(zone, { cards, whole: zone === "stock" ? whole : { ...whole, width: 30 } });
  }
}

/**
 * @param {TableEvent[]} events
 * @param {Survey} before
 * @param {Survey} after
 * @param {Scene} scene
 * @returns {Flight[]}
 */
export function flightsFor(events, before, after, scene) {
  const { round } = scene;
  if (round && events.at(-1)?.kind === "deal") return dealFlights(after, scene, round);

  const moving = events.map(legs).filter((each) => each.length > 0);
  return moving.slice(-MOST_EVENTS).flatMap((eventLegs, order) =>
    eventLegs.flatMap(({ card, from, to }, place) => {
      const start = before.find(from, card) ?? after.find(from, null);
      const end = after.find(to, card);
      const delay = order * NEXT_EVENT_MS + place * Math.min(NEXT_CARD_MS, 400 / eventLegs.length);
      return start && end ? [{ card, from: start, to: end, delay }] : [];
    }),
  );
}

/**
 * @param {TableEvent} event
 * @returns {{ card: string | null, from: string, to: string }[]}
 */
function legs({ kind, seat, meld, cards = [] }) {
  const player = `seat ${seat}`;
  const table = `meld ${meld}`;
  /** @param {string} from @param {string} to */
  const all = (from, to) => cards.map((card) => ({ card, from, to }));
  if (kind === "draw") return [{ card: cards[0] ?? null, from: "stock", to: player }];
  if (kind === "take") return all("pile", player);
  if (kind === "meld" || kind === "lay") return all(player, table);
  if (kind === "steal") return [all(player, table)[0], all(table, player)[1]];
  if (kind === "discard") return all(player, "pile");
  return kind === "rummy" ? all("pile", table) : [];
}

/**
 * The upcards one by one, then the rest of each hand, then the card that starts the pile.
 * @param {Survey} table
 * @param {Scene} scene
 * @param {Round} round
 */
function dealFlights(table, scene, round) {
  const stock = table.find("stock", null);
  /** @type {Flight[]} */
  const flights = [];
  let clock = 0;
  /** @param {string | null} card @param {string} zone @param {number} pause */
  const deal = (card, zone, pause) => {
    const end = table.find(zone, card);
    if (stock && end) flights.push({ card, from: stock, to: end, delay: clock });
    clock += pause;
  };

  const order = dealingOrder(round);
  for (const seat of order) deal(round.upcards[seat].card, "deal", NEXT_UPCARD_MS);
  if (round.extra_card) deal(round.extra_card, "deal", NEXT_UPCARD_MS);
  clock += FLIGHT_MS;

  const sizes = scene.board?.cards ?? [];
  const pause = DEALING_MS / sum(sizes);
  for (let turn = 0; turn < Math.max(...sizes); turn += 1) {
    for (const seat of order.filter((each) => turn < sizes[each])) {
      deal(seat === scene.seat ? (scene.hand?.[turn] ?? null) : null, `seat ${seat}`, pause);
    }
  }
  deal(scene.board?.pile[0] ?? null, "pile", 0);
  return flights;
}
