// What is said of a puzzle's turn once it has ended.

import { h, listItems } from "../../shared/dom.js";
import { t } from "../../shared/words.js";
import { figures } from "./record.js";

/** @import { PuzzleCard, Verdict } from "../../transport/types.js" */

/** @param {PuzzleCard} puzzle @param {Verdict} verdict */
export function verdictTitle({ shown }, { solved }) {
  if (!solved) return t("Not quite");
  return shown ? t("That is the answer") : t("Solved!");
}

/**
 * @param {PuzzleCard} puzzle
 * @param {Verdict} verdict
 * @param {boolean} counts This try has just moved the rating.
 * @param {boolean} [onScoreSheet] Which has no title for it, and says who went out.
 */
export function verdictWords(puzzle, verdict, counts, onScoreSheet = false) {
  const { text, slip, best, themes, analysis } = verdict;
  const about = [
    t("Difficulty {rating}", { rating: puzzle.rating }),
    ...themes,
    !puzzle.link && t("From your own games"),
  ];
  const analyse = h("a", { href: analysis }, t("Analyse"));
  return h(
    "div",
    { class: "verdict stack tight" },
    onScoreSheet
      ? h("h3", {}, verdictTitle(puzzle, verdict))
      : h("p", {}, h("b", {}, text), " ", slip),
    best.length > 0 && h("h3", { class: "eyebrow" }, t("A best turn")),
    best.length > 0 && h("ol", {}, listItems(best)),
    h("dl", { class: "puzzle-record" }, figures(counts)),
    h("p", { class: "small muted" }, `${about.filter(Boolean).join(" · ")} · `, analyse),
  );
}
