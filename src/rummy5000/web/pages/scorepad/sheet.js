// The sheet itself: a column for each player and a row for each round.

import { rankPlural } from "../../board/cards.js";
import { h, icon, spoken } from "../../shared/dom.js";
import { avatar } from "../../shared/widgets/avatar.js";
import { columnHeadings, figureRow } from "../../shared/widgets/figures.js";
import { figure, t, tc } from "../../shared/words.js";
import { bareFigure, runningTotals } from "./figures.js";
import { shownAs, tile } from "./round/ranks.js";

/** @import { Pad, Round } from "./types.js" */

const MOST_WITH_COMMAS = 5;
/** Letters that fit across a column of a crowded sheet on a phone. */
const NARROW_NAME = 5;

/**
 * @param {Pad} pad
 * @param {(round: string) => void} [correct]
 */
export function sheet(pad, correct) {
  const { names, rounds, start, win } = pad;
  const totals = runningTotals(pad);
  const roomy = names.length <= MOST_WITH_COMMAS;
  const upright = !roomy && names.some((name) => name.length > NARROW_NAME);
  const shown = roomy ? figure : bareFigure;

  /** @param {number} total */
  const runningTotal = (total) =>
    h("small", {}, shownAs(shown(total), `, ${t("total {total}", { total: figure(total) })}`));

  /** @type {(round: Round, index: number) => HTMLElement} */
  function roundRow(round, index) {
    const { entry, scores, queries, unsent } = round;
    const number = index + 1;
    const late = win && number > win.after;
    const label = [
      correct ? t("Correct round {number}", { number }) : t("Round {number}", { number }),
      entry.wild && t("{ranks} wild", { ranks: rankPlural(entry.wild) }),
      queries.length && t("queried"),
      unsent && t("not sent yet"),
      late && t("not counted"),
    ];
    const mark = unsent ? icon("clock") : queries.length ? icon("flag") : null;
    const face = [
      h("span", { "aria-hidden": true }, number),
      mark ?? (entry.wild && tile(entry.wild)),
      spoken(label.filter(Boolean).join(", ")),
    ];
    const heading = correct
      ? h("button", { class: "sheet-round", type: "button", "data-key": round.id }, face)
      : h("span", { class: "sheet-round" }, face);
    const cells = names.map((_, seat) =>
      h(
        "td",
        { class: [seat === entry.dealer && "sheet-dealer"] },
        h("strong", {}, scores ? shown(scores[seat]) : "…"),
        seat === entry.dealer && spoken(`, ${t("dealt")}`),
        scores && !late && runningTotal(totals[number][seat]),
      ),
    );
    const look = [
      correct && "sheet-editable",
      queries.length && "sheet-queried",
      late && "sheet-late",
    ];
    const row = { class: look, onclick: correct && (() => correct(round.id)) };
    return h("tr", row, h("th", { scope: "row" }, heading), cells);
  }

  const players = names.map((name, seat) => [h("bdi", {}, name), avatar(name, seat)]);
  const carried =
    start && figureRow(tc("a row of totals brought forward", "Start"), start.map(shown));
  const table = h(
    "table",
    { class: ["sheet", !roomy && "sheet-crowded", upright && "sheet-upright"] },
    h("caption", { class: "visually-hidden" }, t("Scores by round")),
    columnHeadings([spoken(t("Round")), ...players]),
    h("tbody", {}, carried, rounds.map(roundRow)),
    h("tfoot", {}, figureRow(t("Total"), totals[totals.length - 1].map(shown))),
  );
  return [table, h("p", { class: "sheet-key fine centred" }, key(pad, Boolean(correct)))];
}

/**
 * @param {Pad} pad
 * @param {boolean} editable
 */
function key({ rounds, win }, editable) {
  if (!rounds.length) return t("Each round is written here once it is scored.");
  return [
    editable && t("Tap a round to correct it."),
    t("Small figures are running totals, and a dot marks the dealer."),
    win &&
      win.after < rounds.length &&
      t("The game was won in round {number}, so later rounds are not counted.", {
        number: win.after,
      }),
  ]
    .filter(Boolean)
    .join(" ");
}
