// A replay's two dialogs: the list of moves, and the link to the one on show.

import { fill, h, icon } from "../../../shared/dom.js";
import { copyField } from "../../../shared/widgets/copy.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { game } from "../game.js";
import { told } from "./scene.js";

/** @import { Projector } from "./projector.js" */

/** @param {Projector} projector */
export function openMoves(projector) {
  projector.goTo(projector.move);
  const list = h("ol", { class: "plain-list move-list", "aria-label": "Moves" });
  const draw = () => {
    fill(
      list,
      projector.film?.frames.map((_, move) => moveLine(projector, move, () => dialog.close())),
    );
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "center" });
  };
  const rounds = Array.from({ length: game.rounds }, (_, index) => `Round ${index + 1}`);
  const names = game.seats.map(({ name }) => name);
  const dialog = openDialog(
    "Moves",
    h(
      "div",
      { class: "move-choices" },
      picker("Round", rounds, projector.round - 1, (index) =>
        projector.open(index + 1, 0).then(draw),
      ),
      picker("Seat", names, projector.seat, (seat) => {
        projector.sit(seat);
        draw();
      }),
    ),
    list,
  );
  draw();
}

/** @param {Projector} projector */
export function openLink(projector) {
  projector.goTo(projector.move);
  const field = h("input", { id: "link", readonly: true, value: location.origin + projector.link });
  const copy = { class: "button button-primary", type: "button", onclick: () => copyField(field) };
  const who =
    game.you === null ? "you, on any of your devices" : "whoever has a seat at this table";
  openDialog(
    "Link to this move",
    h(
      "div",
      { class: "field" },
      h("label", { for: "link" }, `Round ${projector.round}, move ${projector.move}`),
      field,
      h("p", { class: "field-hint" }, `It opens for ${who}.`),
    ),
    h("button", { ...copy, autofocus: true }, icon("copy"), "Copy"),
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
      { type: "button", "aria-current": move === projector.move ? "step" : null, onclick },
      h("span", { class: "move-number" }, move),
      h("span", {}, told(projector, move)),
      mistake && h("span", { class: "badge" }, `Cost ${mistake.cost}`),
    ),
  );
}

/**
 * @param {string} label
 * @param {string[]} options
 * @param {number} chosen
 * @param {(index: number) => void} onChange
 */
function picker(label, options, chosen, onChange) {
  const select = h(
    "select",
    { id: `pick-${label}`, onchange: () => onChange(select.selectedIndex) },
    options.map((words, index) => h("option", { selected: index === chosen }, words)),
  );
  return h("div", { class: "field" }, h("label", { for: select.id }, label), select);
}
