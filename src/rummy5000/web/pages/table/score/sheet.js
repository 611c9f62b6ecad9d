// The score sheet of the game so far, a round to a line.

import { figure } from "../../../board/cards.js";
import { h } from "../../../shared/dom.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { columnHeadings, figureRow } from "../../../shared/widgets/figures.js";
import { t } from "../../../shared/words.js";
import { state } from "../page.js";

export function openScoreSheet() {
  const { seats, sheet, rules } = state;
  const carried =
    sheet.start.some(Boolean) && figureRow(t("Carried over"), sheet.start.map(figure));
  const rounds = sheet.rounds.map((scores, round) => figureRow(round + 1, scores.map(figure)));
  const table = h(
    "table",
    { class: "data-table figures" },
    columnHeadings([t("Round"), ...seats.map(({ name }) => h("bdi", {}, name))]),
    h("tbody", {}, carried, rounds),
    h("tfoot", {}, figureRow(t("Total"), sheet.totals.map(figure))),
  );
  const group = { class: "scrolls sheet-lines", tabindex: 0, role: "group" };
  const lines = h("div", { ...group, "aria-label": t("Scores") }, table);
  const target = t("Playing to {target}", { target: rules.target });
  openDialog(t("Score sheet"), lines, h("p", { class: "small muted" }, target));
  lines.scrollTop = lines.scrollHeight;
}
