// A replay's dialogs: the list of moves, the chance of winning, and the link to the move on show.

import { fill, h } from "../../../shared/dom.js";
import { onSite, POCKET } from "../../../shared/edition.js";
import { bareButton, dropDown, field } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { languagePicker } from "../../../shared/widgets/language-picker.js";
import { raceChart } from "../../../shared/widgets/race-chart.js";
import { linkField } from "../../../shared/widgets/sharing.js";
import { listed, t } from "../../../shared/words.js";
import { game } from "../game.js";
import { projector } from "./projector.js";

export function openMoves() {
  projector.goTo(projector.move);
  const list = h("ol", { class: "plain-list move-list scrolls", "aria-label": t("Moves") });
  const draw = () => {
    fill(list, projector.film?.frames.map(moveLine));
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  };
  const rounds = Array.from({ length: game.rounds }, (_, index) =>
    t("Round {number}", { number: index + 1 }),
  );
  const names = game.seats.map(({ name }) => name);
  const round = dropDown([...rounds.entries()], projector.round - 1, (index) =>
    projector.open(index + 1, 0).then(draw),
  );
  const seat = dropDown([...names.entries()], projector.seat, (chosen) => {
    projector.sit(chosen);
    draw();
  });
  openDialog(
    t("Moves"),
    h("div", { class: "halves snug" }, field(t("Round"), round), field(t("Seat"), seat)),
    list,
    languagePicker(),
  );
  draw();
}

/** The race chart, with each chance as a total out of 100. */
export function openChances() {
  const chances = game.chances.map((row) => row.map((each) => Math.round(100 * each)));
  const later = chances.slice(1);
  const names = game.seats.map(({ name }) => name);
  const chart = raceChart(names, chances, 100);
  const lines = names.map((name, seat) => `${name}: ${listed(later.map((row) => `${row[seat]}`))}`);
  chart.setAttribute("aria-label", lines.join(". "));
  const about = t("In percent, after each round, if medium bots played every seat from then on.");
  openDialog(t("Chance of winning"), chart, h("p", { class: "small muted" }, about));
}

export function openLink() {
  projector.goTo(projector.move);
  const { round, move } = projector;
  const url = new URL(onSite(projector.link), location.href).href;
  const who = POCKET
    ? t("It opens on this device only. To share a game, send its game file.")
    : game.you === null
      ? t("It opens for you, on any of your devices.")
      : t("It opens for whoever has a seat at this table.");
  openDialog(
    t("Link to this move"),
    linkField(t("Round {round}, move {move}", { round, move }), url),
    h("p", { class: "field-hint" }, who),
  );
}

/** @param {import("../game.js").Frame} frame @param {number} move */
function moveLine(frame, move) {
  const { seat, text } = projector.eventOf(frame);
  const mistake = projector.mistakes.find(({ at }) => at + 1 === move);
  const onclick = () => {
    projector.goTo(mistake ? mistake.at : move);
    line.closest("dialog")?.close();
  };
  const line = bareButton(
    null,
    { class: "line small", "aria-current": move === projector.move ? "step" : null, onclick },
    h("span", { class: "move-number number muted" }, move),
    h("span", {}, text),
    mistake && h("span", { class: "badge" }, t("Cost {points}", { points: mistake.cost })),
  );
  return h("li", { class: `seat-${seat}` }, line);
}
