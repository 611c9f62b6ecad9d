// The sheet's own cells, with what each column and row was taken for.

import { h } from "../../shared/dom.js";
import { dropDown, field } from "../../shared/widgets/controls.js";
import { t, tc } from "../../shared/words.js";

/** @import { Choose, Game, Line } from "./types.js" */

/** @type {Record<string, string>} The roles, and the other answers to a question. */
export const MEANINGS = {
  player: tc("part of a score sheet", "Player"),
  running: tc("part of a score sheet", "Running total"),
  counter: tc("part of a score sheet", "Round number"),
  dealer: tc("part of a score sheet", "Dealer"),
  wild: tc("part of a score sheet", "Wild"),
  names: tc("part of a score sheet", "Names"),
  round: tc("part of a score sheet", "Round"),
  game: tc("part of a score sheet", "New game"),
  start: tc("part of a score sheet", "Start"),
  subtotal: tc("part of a score sheet", "Subtotal"),
  total: tc("part of a score sheet", "Total"),
  note: tc("part of a score sheet", "Leave out"),
  rounds: t("Each round's score"),
  top: t("Along the top"),
  side: t("Down the side"),
  each: t("Beside each score"),
};

/**
 * @param {Game} game
 * @param {Choose} choose
 */
export function sheetTable({ columns, rows }, choose) {
  /** @type {(line: Line, scope: string, label: string) => HTMLElement} */
  const heading = (line, scope, label) => {
    const select = dropDown(labelled(line.roles), line.role, (role) =>
      choose(line.choice, `${role}`),
    );
    select.setAttribute("aria-label", label);
    select.dataset.key = line.address;
    const address = h("span", { class: "muted" }, line.address);
    // The list lies unseen over its own words, which can then wrap where a list would cut them.
    const words = h("span", { "aria-hidden": true }, MEANINGS[line.role ?? "note"]);
    const role = line.roles.length > 0 && h("span", { class: "import-role" }, words, select);
    return h("th", { scope }, h("div", {}, address, role));
  };
  const top = columns.map((line) =>
    heading(line, "col", t("Column {column}", { column: line.address })),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      heading(row, "row", t("Row {row}", { row: row.address })),
      row.cells.map((text, at) => h("td", { class: look(row.role, columns[at].role) }, text)),
    ),
  );
  return h(
    "table",
    { class: "data-table import-cells" },
    h("thead", {}, h("tr", {}, h("td"), top)),
    h("tbody", {}, body),
  );
}

/**
 * @param {Game} game
 * @param {Choose} choose
 */
export function sheetSettings({ number, names_at, running }, choose) {
  const names = dropDown(labelled(["top", "side", "each"]), names_at, (way) =>
    choose("names", way),
  );
  const scores = dropDown(labelled(["rounds", "running"]), running ? "running" : "rounds", (kind) =>
    choose(`${number}:scores`, kind),
  );
  return [field(t("Where the names are"), names), field(t("What a number is"), scores)];
}

/** @type {(values: string[]) => [string, string][]} */
const labelled = (values) => values.map((value) => [value, MEANINGS[value]]);

/** @param {...(string | null)} roles A cell's row's and its column's. */
function look(...roles) {
  if (!roles.includes("player")) return "muted";
  if (roles.includes("round") || roles.includes("start")) return "import-counted";
  return roles.includes("names") ? "import-name" : "muted";
}
