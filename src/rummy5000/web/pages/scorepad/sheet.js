// The sheet itself: a column for each player and a row for each round.

import { h, icon } from "../../shared/dom.js";
import { avatar } from "../../shared/widgets/avatar.js";
import { figure, runningTotals } from "./figures.js";
import { rankName, spoken, tile } from "./round/ranks.js";

/** @import { Pad, Round } from "./types.js" */

const MOST_WITH_COMMAS = 5;

/**
 * @param {Pad} pad
 * @param {(round: Round) => void} [correct]
 */
export function sheet(pad, correct) {
  const { names, rounds, start, win } = pad;
  const totals = runningTotals(pad);
  const roomy = names.length <= MOST_WITH_COMMAS;
  /** @param {number} score */
  const shown = (score) => figure(score, roomy);

  /** @type {(label: string, figures: number[]) => HTMLElement} */
  const plainRow = (label, figures) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      figures.map((total) => h("td", {}, shown(total))),
    );

  /** @type {(round: Round, index: number) => HTMLElement} */
  function roundRow(round, index) {
    const { entry, scores, queries, unsent } = round;
    const number = index + 1;
    const notes = [
      entry.wild && `${rankName(entry.wild)}s wild`,
      queries.length && "queried",
      unsent && "not sent yet",
    ];
    const label = [`${correct ? "Correct round" : "Round"} ${number}`, ...notes.filter(Boolean)];
    const mark = unsent ? icon("clock") : queries.length ? icon("flag") : null;
    const face = [
      h("span", { "aria-hidden": true }, number),
      mark ?? (entry.wild && tile(entry.wild)),
      spoken(label.join(", ")),
    ];
    return h(
      "tr",
      {
        class: [queries.length && "sheet-queried", win && number > win.after && "sheet-late"],
        onclick: correct && (() => correct(round)),
      },
      h(
        "th",
        { scope: "row" },
        correct
          ? h("button", { class: "sheet-round", type: "button", "data-key": round.id }, face)
          : h("span", { class: "sheet-round" }, face),
      ),
      names.map((_, seat) =>
        h(
          "td",
          { class: [seat === entry.dealer && "sheet-dealer"] },
          h("strong", {}, scores ? shown(scores[seat]) : "…"),
          seat === entry.dealer && spoken(", dealt"),
          scores && h("small", {}, spoken(", total "), shown(totals[number][seat])),
        ),
      ),
    );
  }

  return [
    h(
      "table",
      { class: ["sheet", !roomy && "sheet-crowded", correct && "sheet-editable"] },
      h("caption", { class: "visually-hidden" }, "Scores by round"),
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          h("th", { scope: "col" }, spoken("Round")),
          names.map((name, seat) =>
            h("th", { scope: "col", title: name }, avatar(name, seat), h("bdi", {}, name)),
          ),
        ),
      ),
      h("tbody", {}, start && plainRow("Start", start), rounds.map(roundRow)),
      h("tfoot", {}, plainRow("Total", totals[rounds.length])),
    ),
    h("p", { class: "sheet-key small muted" }, key(pad, Boolean(correct))),
  ];
}

/**
 * @param {Pad} pad
 * @param {boolean} editable
 */
function key({ rounds, win }, editable) {
  if (!rounds.length) return "Each round is written here once it is scored.";
  return [
    editable && "Tap a round to correct it. ",
    "Small figures are running totals, and a dot marks the dealer.",
    win && win.after < rounds.length && ` The game was won in round ${win.after}.`,
  ];
}
