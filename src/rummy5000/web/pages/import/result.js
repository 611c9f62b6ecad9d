// What was read: the names, the rounds and the totals, and whatever is in doubt.

import { h } from "../../shared/dom.js";
import { number, t, tn } from "../../shared/words.js";
import { MEANINGS } from "./sheet.js";

/** @import { Choose, Game, Result } from "./types.js" */

const QUERIES_SHOWN = 3;

/** @param {Game} game */
export function isSettled({ result }) {
  return result !== null;
}

/** @param {Game} game */
export function outcome({ result, question, players }) {
  if (question) return t("A question first");
  if (!result) return t("This cannot be read yet");
  if (result.winner !== null) {
    const name = players[result.winner].name;
    return t("{name} won with {total}", { name, total: result.totals[result.winner] });
  }
  if (result.over) return t("Finished with the lead shared");
  return tn(
    "No winner yet after {count} round",
    "No winner yet after {count} rounds",
    result.counted,
  );
}

/**
 * One thing at a time: an answer often clears what came after it.
 * @param {Game} game
 * @param {Choose} choose
 */
export function doubts({ question, fault, queries, result }, choose) {
  if (question) {
    const answers = question.answers.map(({ value, outcome }) =>
      h(
        "button",
        {
          type: "button",
          class: "button import-answer",
          onclick: () => choose(question.choice, value),
        },
        MEANINGS[value],
        outcome && h("span", { class: [value in MEANINGS && "import-outcome"] }, outcome),
      ),
    );
    return [h("p", { class: "notice notice-warning" }, question.text), answers];
  }
  if (fault) return h("p", { class: "notice notice-error", role: "alert" }, fault);
  const items = queries.map((query) => h("li", {}, query));
  const more = items.splice(QUERIES_SHOWN);
  return [
    result?.same_as &&
      h(
        "p",
        { class: "notice" },
        t("You have this game already."),
        " ",
        h("a", { href: result.same_as }, t("Open its scorepad")),
      ),
    items.length > 0 &&
      h(
        "div",
        { class: "notice notice-warning small stack tight" },
        h("ul", { class: "plain-list stack tight" }, items),
        more.length > 0 &&
          h(
            "details",
            {},
            h("summary", {}, tn("{count} more query", "{count} more queries", more.length)),
            h("ul", { class: "plain-list stack tight" }, more),
          ),
      ),
  ];
}

/**
 * The names can be corrected even where the scores could not be read.
 * @param {Game} game
 * @param {Choose} rename
 */
export function scoreTable(game, rename) {
  if (game.question || game.players.length < 2) return null;
  const names = game.players.map(({ choice, name }, seat) => {
    const input = h("input", {
      value: name,
      size: Math.min(Math.max(name.length, 3), 14),
      "aria-label": t("Name of player {number}", { number: seat + 1 }),
      "data-key": choice,
      spellcheck: "false",
      onchange: () => rename(choice, input.value),
    });
    return h("th", { scope: "col" }, input);
  });
  const table = h(
    "table",
    { class: "data-table import-scores" },
    h("thead", {}, h("tr", {}, h("td"), names)),
    game.result && scoreRows(game.result),
  );
  const region = { role: "region", "aria-label": t("Scores as read"), tabindex: 0 };
  const late = game.result ? game.result.rounds.length - game.result.counted : 0;
  return [
    h("div", { class: "import-scroll", ...region }, table),
    game.result &&
      game.running &&
      h("p", { class: "field-hint" }, t("The sheet’s numbers were read as running totals.")),
    late > 0 &&
      h(
        "p",
        { class: "field-hint" },
        tn(
          "{count} round came after the win, and is not in the total.",
          "{count} rounds came after the win, and are not in the total.",
          late,
        ),
      ),
  ];
}

/** @param {Result} result */
function scoreRows({ start, rounds, counted, totals }) {
  /** @type {(label: string, scores: number[], late?: boolean) => HTMLElement} */
  const row = (label, scores, late = false) =>
    h(
      "tr",
      { class: [late && "muted"] },
      h("th", { scope: "row" }, label),
      scores.map((score) => h("td", { class: "number" }, number(score))),
    );
  return [
    h(
      "tbody",
      {},
      start && row(MEANINGS.start, start),
      rounds.map((scores, at) => row(number(at + 1), scores, at >= counted)),
    ),
    h("tfoot", {}, row(MEANINGS.total, totals)),
  ];
}
