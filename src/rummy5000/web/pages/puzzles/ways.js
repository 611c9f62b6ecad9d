// The ways on from a puzzle's table. Each try is a new table.

import { h, icon } from "../../shared/dom.js";
import { linkTo } from "../../shared/edition.js";
import { menuItem } from "../../shared/widgets/controls.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { linkField } from "../../shared/widgets/sharing.js";
import { t } from "../../shared/words.js";
import { sendRecordWith } from "./record.js";

/** @import { PuzzleCard } from "../../transport/types.js" */

export class Ways {
  #puzzle;
  #back;

  /**
   * @param {PuzzleCard} puzzle
   * @param {string} back The puzzles' page, with the theme that the player chose.
   */
  constructor(puzzle, back) {
    this.#puzzle = puzzle;
    this.#back = back;
  }

  back() {
    return h("a", { class: "button", href: this.#back }, icon("left"), t("Back to the puzzles"));
  }

  next() {
    return sendRecordWith(this.#form("/puzzles", t("Next puzzle"), "button button-primary"));
  }

  again() {
    return this.#form(`/puzzles/${this.#puzzle.id}`, t("Try it again"), "button");
  }

  answer() {
    const form = this.#form(`/puzzles/${this.#puzzle.id}`, t("Show me"), "button");
    form.append(h("input", { type: "hidden", name: "shown", value: "true" }));
    return form;
  }

  showAnswer() {
    const form = this.answer();
    form.hidden = true;
    document.body.append(form);
    form.querySelector("button")?.click();
  }

  /** A puzzle from the player's own games has no link. */
  share() {
    const { link } = this.#puzzle;
    if (!link) return null;
    const title = t("Link to this puzzle");
    return menuItem("link", title, () => openDialog(title, linkField(title, linkTo(link))));
  }

  /** @param {string} action @param {string} label @param {string} look */
  #form(action, label, look) {
    const theme = new URL(this.#back, location.href).searchParams.get("theme") ?? "";
    return h(
      "form",
      { method: "post", action },
      h("input", { type: "hidden", name: "theme", value: theme }),
      h("button", { class: look }, label),
    );
  }
}
