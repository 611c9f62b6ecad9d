// The short way in: a few plain questions, which end on the nearest preset and its differences.

import { fill, find, h, listItems } from "../../../shared/dom.js";
import { ask, orComplain } from "../../../shared/widgets/ask.js";
import { button, PRIMARY } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";

/** @import { Changes, Nearest } from "./server.js" */

/** With no key, a double tap skips one question and not two. */
const QUIET = { class: "button-quiet", "data-key": null };

/**
 * @param {HTMLTemplateElement} template It holds a section for each question.
 * @param {(changes: Changes) => unknown} onchosen
 */
export function askQuestions(template, onchosen) {
  const questions = template.content.children;
  const body = h("div", { class: "rule-questions-body" });
  const dialog = openDialog(t("Find your family’s rules"), body);
  dialog.classList.add("rule-questions-dialog");

  /** @param {(number | null)[]} answers Those given so far. Null is "Not sure". */
  async function show(answers) {
    /** @param {(number | null)[]} others */
    const goTo = (others) => () => orComplain(() => show(others));
    const back = answers.length ? button(t("Back"), goTo(answers.slice(0, -1)), QUIET) : h("span");
    /** @type {HTMLElement} */
    let page;
    /** @type {HTMLElement} */
    let onward;
    if (answers.length < questions.length) {
      page = /** @type {HTMLElement} */ (document.importNode(questions[answers.length], true));
      for (const answer of page.querySelectorAll("button")) {
        answer.addEventListener("click", goTo([...answers, Number(answer.value)]));
      }
      onward = button(t("Not sure"), goTo([...answers, null]), QUIET);
    } else {
      const nearest = await ask("/api/rules/nearest", { body: { answers } });
      const choose = () => {
        dialog.close();
        onchosen(nearest.changes);
      };
      page = outcome(nearest);
      onward = button(t("Start from these"), choose, PRIMARY);
    }
    fill(body, page, h("div", { class: "row spread" }, back, onward));
    find("h3", page).focus();
  }

  show([]);
}

/** @param {Nearest} nearest */
function outcome({ title, differences, rest }) {
  /** @type {(lead: string, sentences: string[]) => false | HTMLElement} */
  const list = (lead, sentences) =>
    sentences.length > 0 &&
    h("div", {}, h("h4", {}, lead), h("ul", { class: "rule-outcome small" }, listItems(sentences)));
  const name = h("h3", { class: "rule-question large", tabindex: "-1" }, title);
  return h(
    "section",
    { class: "stack", tabindex: "0" },
    h("div", {}, h("p", { class: "eyebrow" }, t("Nearest to yours")), name),
    list(t("Where yours differ"), differences) || h("p", {}, t("All your answers fit.")),
    list(t("These rules also say"), rest),
  );
}
