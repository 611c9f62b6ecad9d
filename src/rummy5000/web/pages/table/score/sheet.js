// The score sheet of the game so far, a round to a line.

import { group, h } from "../../../shared/dom.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { figureRow, figureTable } from "../../../shared/widgets/figures.js";
import { figure, t } from "../../../shared/words.js";
import { state } from "../page.js";

export function openScoreSheet() {
  const { seats, sheet, rules } = state;
  const carried =
    sheet.start.some(Boolean) && figureRow(t("Carried over"), sheet.start.map(figure));
  const rounds = sheet.rounds.map((scores, round) => figureRow(round + 1, scores.map(figure)));
  const headings = [t("Round"), ...seats.map(({ name }) => h("bdi", {}, name))];
  const total = figureRow(t("Total"), sheet.totals.map(figure));
  const table = figureTable(headings, [carried, rounds], total);
  const lines = group(t("Scores"), { class: "scrolls sheet-lines", tabindex: 0 }, table);
  const target = t("Playing to {target}", { target: rules.target });
  openDialog(t("Score sheet"), lines, h("p", { class: "small muted" }, target));
  lines.scrollTop = lines.scrollHeight;
}
