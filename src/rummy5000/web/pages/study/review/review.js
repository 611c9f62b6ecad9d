// The review page. Findings arrive a round at a time, and the page fills in as they do.

import { arrange } from "../../../board/group.js";
import { fill, find, h } from "../../../shared/dom.js";
import { showAddress } from "../../../shared/edition.js";
import { button, SMALL } from "../../../shared/widgets/controls.js";
import { t, withElements } from "../../../shared/words.js";
import { follow } from "../../../transport/stream.js";
import { address, game } from "../game.js";
import { mistakeCard } from "./mistake.js";
import { offerPlayers, roundBars, showPlayers } from "./standing.js";
import { verdict } from "./verdict.js";

/** @import { Findings, Mistake } from "../game.js" */

const COSTLIEST = 5;

const rounds = game.round ? 1 : game.rounds;
const jobs = rounds * game.seats.length;
/** By seat, then round. @type {Map<number, Findings>[]} */
const found = game.seats.map(() => new Map());
/** Kept, so that a card with the focus survives the next finding. @type {Map<Mistake, HTMLElement>} */
const cards = new Map();
let seat = game.seat;
let showingAll = false;

const progress = /** @type {HTMLProgressElement} */ (find(".review-progress progress"));
const status = find(".review-progress [role=status]");
const list = find(".review-mistakes ol");
const more = find(".review-mistakes > button");

offerPlayers(find(".players"), seat, (chosen) => {
  seat = chosen;
  showingAll = false;
  showAddress(address("review", { round: game.round, seat }));
  draw();
  find("#costliest").scrollIntoView({ block: "nearest" });
});

more.addEventListener("click", () => {
  showingAll = true;
  draw();
  list.children[COSTLIEST].querySelector("h3")?.focus();
});
start();
draw();

function start() {
  fill(status, t("The coach is going through every decision…"));
  follow(address("findings", { round: game.round, seat }), take, (trouble) => {
    const retry = button(t("Go on"), start, SMALL);
    fill(status, trouble ? [trouble, " ", retry] : t("The review is complete."));
    find(".review-progress").classList.toggle("visually-hidden", !trouble);
  });
}

/** @param {Findings} findings */
function take(findings) {
  if (!found[findings.seat].has(findings.round)) found[findings.seat].set(findings.round, findings);
  draw();
}

function draw() {
  const bySeat = found.map((each) => [...each.values()]);
  progress.value = bySeat.flat().length / jobs;
  showPlayers(bySeat, rounds);
  if (rounds > 1) {
    find(".by-round").hidden = false;
    roundBars(find(".by-round ol"), found[seat], seat);
  }

  const name = h("bdi", {}, game.seats[seat].name);
  const heading =
    seat === game.reader ? t("Your costliest decisions") : t("{name}’s costliest decisions");
  fill(find("#costliest"), withElements(heading, { name }));
  const mistakes = bySeat[seat]
    .flatMap((findings) => findings.mistakes)
    .sort((a, b) => b.cost - a.cost || a.round - b.round || a.at - b.at);
  // Until a seat is complete its order could change under the reader's eyes.
  const complete = bySeat[seat].length === rounds;
  find(".review-verdict").textContent = complete ? verdict(bySeat[seat], seat) : "";
  const shown = complete ? mistakes.slice(0, showingAll ? undefined : COSTLIEST) : [];
  arrange(list, shown.map(cardFor));
  more.hidden = !complete || shown.length === mistakes.length;
  more.textContent = t("Show all {number}", { number: mistakes.length });

  const clear = find(".all-clear");
  clear.hidden = shown.length > 0;
  clear.textContent = complete
    ? t("None. No decision here was clearly worse than the expert’s.")
    : t("They will be here in a moment.");
}

/** @param {Mistake} mistake */
function cardFor(mistake) {
  const card = cards.get(mistake) ?? mistakeCard(mistake);
  cards.set(mistake, card);
  return card;
}
