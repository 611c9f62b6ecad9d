// Where a replay stands: the round, the move, the seat and whether the cards are face up.

import { ask } from "../../../shared/widgets/ask.js";
import { follow } from "../../../transport/stream.js";
import { address, game } from "../game.js";

/** @import { Film, Findings, Frame, Mistake } from "../game.js" */

const STEP_MS = 1100;
/** A film holds every position of its round, which takes time over a poor line. */
const FILM_MS = 60_000;

class Projector {
  /** @type {Film | null} */
  film = null;
  move = 0;
  seat = game.seat;
  faceUp = new URLSearchParams(location.search).get("cards") === "up";
  /** This seat's, in this round. @type {Mistake[]} */
  mistakes = [];
  /** The page puts its own here. `stepped` is true for one move forward. @type {(stepped: boolean) => void} */
  onChange = () => {};
  /** @type {(trouble: string) => void} */
  onTrouble = () => {};
  #timer = 0;
  #wanted = 0;
  #stopReview = () => {};

  get round() {
    return this.film?.round.number ?? 1;
  }

  get last() {
    return (this.film?.frames.length ?? 1) - 1;
  }

  get playing() {
    return this.#timer !== 0;
  }

  /** The address of exactly what is on show. */
  get link() {
    const { round, move, seat } = this;
    return address("replay", { round, move, seat, cards: this.faceUp ? "up" : null });
  }

  /** The event that led to a move's frame, as the viewer could know it. @param {Frame} frame */
  eventOf({ event }) {
    const secret = event.kind === "draw" && !this.faceUp && event.seat !== this.seat;
    return secret ? { ...event, cards: [], text: event.public ?? "" } : event;
  }

  /** @param {number} round @param {number} move */
  async open(round, move) {
    if (round < 1 || round > game.rounds) return;
    this.pause();
    this.#wanted = round;
    try {
      const film = await ask(`${game.link}/rounds/${round}`, { patience: FILM_MS });
      if (this.#wanted !== round) return;
      this.film = film;
      this.#askCoach();
      this.goTo(move);
    } catch (error) {
      this.onTrouble(/** @type {Error} */ (error).message);
    }
  }

  /** @param {number} move */
  goTo(move) {
    this.pause();
    this.#show(move);
  }

  /** Past either end of a round lies its neighbour. @param {1 | -1} by */
  step(by) {
    const move = this.move + by;
    if (move < 0) this.open(this.round - 1, Number.POSITIVE_INFINITY);
    else if (move > this.last) this.open(this.round + 1, 0);
    else this.goTo(move);
  }

  togglePlay() {
    if (this.playing) return this.goTo(this.move);
    this.#timer = setInterval(() => this.#playOn(), STEP_MS);
    if (this.move === this.last) this.#show(0);
    else this.#playOn();
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
  }

  toggleFaces() {
    this.faceUp = !this.faceUp;
    this.onChange(false);
  }

  /** @param {number} seat */
  sit(seat) {
    this.seat = seat;
    this.#askCoach();
    this.onChange(false);
  }

  #playOn() {
    const move = this.move + 1;
    if (move >= this.last || this.mistakes.some(({ at }) => at === move)) this.pause();
    this.#show(move);
  }

  /** @param {number} move */
  #show(move) {
    const before = this.move;
    this.move = Math.max(0, Math.min(this.last, move));
    this.onChange(this.move === before + 1);
  }

  #askCoach() {
    this.#stopReview();
    this.mistakes = [];
    const findings = address("findings", { round: this.round, seat: this.seat, alone: 1 });
    this.#stopReview = follow(findings, (/** @type {Findings} */ found) => {
      this.mistakes = found.mistakes;
      this.onChange(false);
    });
  }
}

export const projector = new Projector();
