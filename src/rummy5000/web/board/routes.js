// Which cards fly, from where and to where, for the events that led to a scene.

import { isWild } from "./cards.js";
import { dealingOrder } from "./deal.js";
import { FLIGHT_MS, spotOf } from "./flights.js";

/** @import { Round, TableEvent } from "../transport/types.js" */
/** @import { Board, Scene } from "./board.js" */
/** @import { Flight, Spot } from "./flights.js" */
/** @typedef {{ spot: Spot, element?: Element }} Stop */

/** After a skip or a slow line, only the last few events are worth watching. */
const MOST_EVENTS = 5;
const NEXT_CARD_MS = 55;
const NEXT_EVENT_MS = 260;
const NEXT_UPCARD_MS = 150;
const DEALING_MS = 900;

/** Where every card lies at one moment. */
export class Survey {
  /** @type {Map<string, { card: string, element: HTMLElement, spot: Spot }[]>} */
  #zones = new Map();
  /** @type {Map<string, Spot>} */
  #fallbacks = new Map();
  #carried;

  /**
   * @param {Board} board
   * @param {Scene} scene
   */
  constructor(board, scene) {
    this.#carried = (/** @type {string} */ card) =>
      board.carried.querySelector(`[data-card="${card}"]`);
    this.#note("stock", board.stock, board.stock);
    this.#note("pile", board.pile.element, board.pile.buttons.at(-1) ?? board.stock);
    this.#note("deal", board.deal, board.deal);
    for (const [number, button] of board.melds.buttons)
      this.#note(`meld ${number}`, button, button);
    scene.seats.forEach((_, seat) => {
      const holder = seat === scene.seat ? board.hand.element : board.seats.plate(seat).element;
      this.#note(`seat ${seat}`, holder, holder);
    });
  }

  /**
   * One card in a zone, which is then not offered again, or else the zone itself.
   * @param {string} zone
   * @param {string | null} card
   * @returns {Stop | undefined}
   */
  find(zone, card) {
    const cards = this.#zones.get(zone) ?? [];
    const place = cards.findLastIndex((lying) => lying.card === card);
    if (place >= 0) return cards.splice(place, 1)[0];
    const spot = this.#fallbacks.get(zone);
    return spot && { spot };
  }

  /**
   * @param {string} zone
   * @param {HTMLElement} holder
   * @param {HTMLElement} fallback
   */
  #note(zone, holder, fallback) {
    const faces = /** @type {NodeListOf<HTMLElement>} */ (
      holder.querySelectorAll('.card:not([data-card="back"])')
    );
    this.#zones.set(
      zone,
      [...faces].map((element) => {
        const card = element.dataset.card ?? "";
        const carried = element.closest("[data-carried]") && this.#carried(card);
        return { card, element, spot: spotOf(carried || element) };
      }),
    );
    const spot = spotOf(fallback);
    this.#fallbacks.set(zone, { ...spot, width: zone === "stock" ? spot.width : 30, faint: true });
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
      return start && end ? [flight(card, start, end, delay, round)] : [];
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
  switch (kind) {
    case "draw":
      return [{ card: cards[0] ?? null, from: "stock", to: player }];
    case "take":
      return all("pile", player);
    case "meld":
    case "lay":
      return all(player, table);
    case "steal":
      return [
        { card: cards[0], from: player, to: table },
        { card: cards[1], from: table, to: player },
      ];
    case "discard":
      return all(player, "pile");
    case "rummy":
      return all("pile", table);
    default:
      return [];
  }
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
    if (stock && end) flights.push(flight(card, stock, end, clock, round));
    clock += pause;
  };

  const order = dealingOrder(round);
  for (const seat of order) deal(round.upcards[seat].card, "deal", NEXT_UPCARD_MS);
  if (round.extra_card) deal(round.extra_card, "deal", NEXT_UPCARD_MS);
  clock += FLIGHT_MS;

  const sizes = scene.board?.cards ?? [];
  const pause = DEALING_MS / sizes.reduce((total, size) => total + size, 0);
  for (let turn = 0; turn < Math.max(...sizes); turn += 1) {
    for (const seat of order.filter((each) => turn < sizes[each])) {
      deal(seat === scene.seat ? (scene.hand?.[turn] ?? null) : null, `seat ${seat}`, pause);
    }
  }
  deal(scene.board?.pile[0] ?? null, "pile", 0);
  return flights;
}

/**
 * @param {string | null} card
 * @param {Stop} start
 * @param {Stop} end
 * @param {number} delay
 * @param {Round | null} round
 * @returns {Flight}
 */
function flight(card, start, end, delay, round) {
  const wild = card !== null && isWild(card, round);
  return { card, wild, from: start.spot, to: end.spot, lands: end.element, delay };
}
