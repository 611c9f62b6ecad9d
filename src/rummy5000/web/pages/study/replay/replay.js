// The replay page: a finished round on the table's own board.

import { Board } from "../../../board/board.js";
import { changed, fill, find, h, icon } from "../../../shared/dom.js";
import { showAddress } from "../../../shared/edition.js";
import { toast } from "../../../shared/widgets/toast.js";
import { t, tn } from "../../../shared/words.js";
import { game } from "../game.js";
import { Controls } from "./controls.js";
import { Projector } from "./projector.js";
import { eventAt, sceneOf, scoreLine } from "./scene.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { Mistake } from "../game.js" */

/** Browsers refuse a page that rewrites its address as fast as a slider moves. */
const ADDRESS_MS = 150;

const board = new Board(find(".board"));
const projector = new Projector(draw, trouble);
const controls = new Controls(board, projector);
const prompt = h("p", { class: "prompt line", role: "status" });
let addressTimer = 0;

board.slots.prompt.append(prompt);
board.slots.captions.ariaLive = "polite";
const asked = Number.parseInt(new URLSearchParams(location.search).get("move") ?? "", 10);
projector.open(game.round ?? 1, asked || 0);

/** @param {boolean} stepped */
function draw(stepped) {
  const { film, move, last, seat, mistakes } = projector;
  if (!film) return;
  const event = eventAt(projector, film, move);
  const mistake = mistakes.find(({ at }) => at === move);
  const scores = move === last ? film.scores : null;

  // These change how much room the cards have, so they come first.
  if (changed(prompt, event.text, move, last)) {
    fill(
      prompt,
      h("span", { class: "replay-count badge" }, `${move}/${last}`),
      h("span", {}, event.text),
    );
  }
  if (changed(board.slots.captions, mistake, scores)) {
    const score =
      scores &&
      note("flag", t("Round {number}.", { number: film.round.number }), scoreLine(scores));
    fill(board.slots.captions, mistake ? coachNote(mistake) : score);
  }
  controls.show(event.text);
  board.hand.element.ariaLabel =
    seat === game.reader ? t("Your hand") : t("{name}’s hand", { name: game.seats[seat].name });
  if (!stepped) board.flights.finish();
  board.show(sceneOf(projector, film, mistake), stepped ? [event] : []);
  followTurn(film.frames[move].board.turn);

  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => showAddress(projector.link), ADDRESS_MS);
}

/**
 * On a phone the others' open hands may scroll: by keyboard too, and to the player to move.
 * @param {number | null} turn
 */
function followTurn(turn) {
  const { others } = board.seats;
  if (others.hasAttribute("data-open")) others.tabIndex = 0;
  else others.removeAttribute("tabindex");
  if (turn === null) return;
  board.seats.plate(turn).element.scrollIntoView({ block: "nearest", inline: "nearest" });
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
  return h(
    "div",
    { class: ["note paper", picture === "hint" && "note-hint"] },
    icon(picture),
    words,
  );
}

/** @param {string} words */
function trouble(words) {
  if (projector.film) return toast(words, { error: true });
  const again = h("a", { class: "button button-primary", href: location.href }, t("Try again"));
  fill(find("main"), h("div", { class: "empty" }, h("p", { role: "alert" }, words), again));
}
