// A replay's dialogs: the list of moves, the chance of winning, and the link to the move on show.

import { fill, h } from "../../../shared/dom.js";
import { onSite, POCKET } from "../../../shared/edition.js";
import { dropDown, field } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { languagePicker } from "../../../shared/widgets/language-picker.js";
import { raceChart } from "../../../shared/widgets/race-chart.js";
import { linkField } from "../../../shared/widgets/sharing.js";
import { listed, t } from "../../../shared/words.js";
import { game } from "../game.js";
import { told } from "./scene.js";

/** @import { Projector } from "./projector.js" */

/** @param {Projector} projector */
export function openMoves(projector) {
  projector.goTo(projector.move);
  const list = h("ol", { class: "plain-list move-list scrolls", "aria-label": t("Moves") });
  const draw = () => {
    fill(
      list,
      projector.film?.frames.map((_, move) => moveLine(projector, move, () => dialog.close())),
    );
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
  const dialog = openDialog(
    t("Moves"),
    h("div", { class: "halves snug" }, field(t("Round"), round), field(t("Seat"), seat)),
    list,
    languagePicker(),
  );
  draw();
}

/** The race chart, with each chance as a total out of 100. */
export function openChances() {
  const [start, ...later] = game.chances.map((row) => row.map((each) => Math.round(100 * each)));
  const rounds = later.map((row, at) =>
    row.map((each, seat) => each - (later[at - 1] ?? start)[seat]),
  );
  const names = game.seats.map(({ name }) => name);
  const chart = raceChart({ names, rounds, target: 100, start });
  const lines = names.map((name, seat) => `${name}: ${listed(later.map((row) => `${row[seat]}`))}`);
  chart.ariaLabel = lines.join(". ");
  const about = t("In percent, after each round, if medium bots played every seat from then on.");
  openDialog(t("Chance of winning"), chart, h("p", { class: "small muted" }, about));
}

/** @param {Projector} projector */
export function openLink(projector) {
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

/**
 * @param {Projector} projector
 * @param {number} move
 * @param {() => void} close
 */
function moveLine(projector, move, close) {
  const mistake = projector.mistakes.find(({ at }) => at + 1 === move);
  const onclick = () => {
    projector.goTo(mistake ? mistake.at : move);
    close();
  };
  return h(
    "li",
    { class: `seat-${projector.film?.frames[move].event.seat}` },
    h(
      "button",
      {
        class: "line small",
        type: "button",
        "aria-current": move === projector.move ? "step" : null,
        onclick,
      },
      h("span", { class: "move-number number muted" }, move),
      h("span", {}, told(projector, move)),
      mistake && h("span", { class: "badge" }, t("Cost {points}", { points: mistake.cost })),
    ),
  );
}
