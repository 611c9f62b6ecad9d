// The replay page: a finished round on the table's own board.

import { Board } from "../../../board/board.js";
import { fill, find, h, icon, setAttributes } from "../../../shared/dom.js";
import { showAddress } from "../../../shared/edition.js";
import { primaryLink, redraw } from "../../../shared/widgets/controls.js";
import { toast } from "../../../shared/widgets/toast.js";
import { signed, t, tn } from "../../../shared/words.js";
import { game } from "../game.js";
import { mountControls, showControls } from "./controls.js";
import { projector } from "./projector.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { Mistake } from "../game.js" */

/** Browsers refuse a page that rewrites its address as fast as a slider moves. */
const ADDRESS_MS = 150;

const board = new Board(find(".board"));
const prompt = h("p", { class: "prompt line", role: "status" });
let addressTimer = 0;

projector.onChange = draw;
projector.onTrouble = trouble;
mountControls(board);
board.slots.prompt.append(prompt);
board.slots.captions.setAttribute("aria-live", "polite");
const asked = Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10);
projector.open(game.round ?? 1, asked || 0);

/** @param {boolean} stepped */
function draw(stepped) {
  const { film, move, last, seat, faceUp, mistakes } = projector;
  if (!film) return;
  const { board: position, melds, hands } = film.frames[move];
  const event = projector.eventOf(film.frames[move]);
  const mistake = mistakes.find(({ at }) => at === move);
  const scores = move === last ? film.scores : null;

  // These change how much room the cards have, so they come first.
  const count = h("span", { class: "replay-count badge" }, `${move}/${last}`);
  redraw(prompt, count, h("span", {}, event.text));
  redraw(board.slots.captions, mistake ? coachNote(mistake) : scores && scoreNote(scores));
  showControls(event.text);
  const { name } = game.seats[seat];
  const whose = seat === game.reader ? t("Your hand") : t("{name}’s hand", { name });
  board.hand.element.setAttribute("aria-label", whose);
  if (!stepped) board.flights.finish();
  const scene = {
    seat,
    seats: game.seats,
    totals: film.totals.map((total, each) => total + (scores?.[each] ?? 0)),
    target: game.target,
    round: film.round,
    board: scores ? { ...position, points: scores } : position,
    melds,
    hand: hands[seat],
    // From one seat, the others' cards stay hidden until the round is over.
    hands: faceUp || scores ? hands : undefined,
    marks: { hint: mistake?.hint },
  };
  board.show(scene, stepped ? [event] : []);
  followTurn(position.turn);

  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => showAddress(projector.link), ADDRESS_MS);
}

/**
 * On a phone the others' open hands may scroll: by keyboard too, and to the player to move.
 * @param {number | null} turn
 */
function followTurn(turn) {
  const { others } = board.seats;
  setAttributes(others, { tabindex: others.hasAttribute("data-open") ? 0 : null });
  if (turn === null) return;
  board.seats.plate(turn).element.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** @param {number[]} scores */
function scoreNote(scores) {
  const line = game.seats.map(({ name }, seat) => `${name} ${signed(scores[seat])}`).join(", ");
  return note("flag", t("Round {number}.", { number: projector.round }), line);
}

/** @param {Mistake} mistake */
function coachNote({ title, cost, better }) {
  const heading = tn(
    "{title}: the next move cost {count} point.",
    "{title}: the next move cost {count} points.",
    cost,
    { title },
  );
  return note("hint", heading, t("Better: {moves}", { moves: better }));
}

/** @param {string} picture @param {string} title @param {Child} text */
function note(picture, title, text) {
  const words = h("p", {}, h("b", {}, title), " ", text);
  const look = ["note paper", picture === "hint" && "note-hint"];
  return h("div", { class: look }, icon(picture), words);
}

/** @param {string} words */
function trouble(words) {
  if (projector.film) return toast(words, { error: true });
  const again = primaryLink(t("Try again"), location.href);
  fill(find("main"), h("div", { class: "empty" }, h("p", { role: "alert" }, words), again));
}
