// The score sheet of the game so far, a round to a line.

import { figure } from "../../../board/cards.js";
import { h } from "../../../shared/dom.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";

/** @import { State } from "../../../transport/types.js" */

/** @param {State} state */
export function openScoreSheet({ seats, sheet, rules }) {
  /** @param {string | number} heading @param {number[]} scores */
  const line = (heading, scores) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, heading),
      scores.map((score) => h("td", {}, figure(score))),
    );
  const names = seats.map(({ name }, seat) =>
    h("th", { scope: "col", class: `seat-${seat}` }, h("bdi", {}, name)),
  );
  const lines = h(
    "div",
    { class: "sheet-lines", tabindex: 0, role: "group", "aria-label": t("Scores") },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, t("Round")), names)),
      h(
        "tbody",
        {},
        sheet.start.some(Boolean) && line(t("Carried over"), sheet.start),
        sheet.rounds.map((scores, round) => line(round + 1, scores)),
      ),
      h("tfoot", {}, line(t("Total"), sheet.totals)),
    ),
  );
  const target = t("Playing to {target}", { target: rules.target });
  openDialog(t("Score sheet"), lines, h("p", { class: "small muted" }, target));
  lines.scrollTop = lines.scrollHeight;
}
