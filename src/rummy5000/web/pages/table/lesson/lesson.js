// A lesson at the table: a card that says what to do next. The server writes every word of it.

import { fill, h, icon } from "../../../shared/dom.js";
import { addOnce } from "../../../shared/settings.js";
import { loadStyles } from "../../../shared/styles.js";
import { aloud } from "../../../shared/widgets/card.js";
import { postButton } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { finished } from "../../learn/progress.js";
import { board, listen, slots, state, subscribe } from "../page.js";
import { highlight } from "../screen.js";

/** @import { Caption } from "../../../transport/types.js" */

await loadStyles("pages/table/lesson/lesson");

export function mount() {
  const card = h("section", { class: "lesson task grid close paper", "aria-label": t("Lesson") });
  // Apart from the card, which is silenced when the score sheet covers it.
  const voice = h("p", { class: "visually-hidden", role: "status" });
  board.slots.captions.prepend(card);
  document.body.append(voice);

  let drawn = "";
  let pagesRead = 0;
  /** Why the last move was not the one being taught, and in which position. */
  let objection = { reason: "", at: -1, id: "" };

  function show() {
    const caption = state.lesson;
    if (!caption) return;
    const place = Math.min(pagesRead, caption.pages.length - 1);
    const reading = place < caption.pages.length - 1;
    const reason = objection.at === state.at ? objection.reason : "";
    highlight(reading ? null : caption.point);

    const shown = JSON.stringify([caption, place, reason && objection.id, Boolean(state.result)]);
    if (shown === drawn) return;
    const { number, lessons, title } = caption;
    // The title stays until the learner acts, or a partner who plays first would cut it off.
    const begun = drawn && (caption.done > 0 || pagesRead > 0);
    const opening = begun
      ? ""
      : t("Lesson {number} of {lessons}: {title}.", { number, lessons, title });
    drawn = shown;

    const { why, how } = caption.pages[place];
    const over = caption.done === caption.tasks;
    if (over) addOnce(finished, state.table.lesson ?? "");
    voice.textContent = aloud([opening, reason || why, how].join(" ").trim());
    if (state.result) {
      card.hidden = true;
      fill(slots.score, h("div", { class: "lesson-closing" }, heading(caption), h("p", {}, why)));
      fill(slots.next, onward(caption));
      return;
    }

    const focusWasHere = card.contains(document.activeElement);
    const button = reading ? nextPage() : over && onward(caption);
    card.toggleAttribute("data-objecting", Boolean(reason));
    const because = h("span", { class: "lesson-why" }, reason ? [icon("hint"), " ", reason] : why);
    const words = [because, " ", h("b", {}, how)];
    const body = h("div", { class: "lesson-body line spread" }, h("p", {}, words), button);
    fill(card, heading(caption), body);
    if (button || focusWasHere) moveFocus();
  }

  function nextPage() {
    const onclick = () => {
      pagesRead += 1;
      show();
    };
    return h("button", { class: "button button-primary", type: "button", onclick }, t("Next"));
  }

  /** To the card's button, or else to the table's, since the one that had the focus has gone. */
  function moveFocus() {
    const next = card.querySelector("button") ?? board.slots.actions.querySelector("button");
    next?.focus({ preventScroll: true });
  }

  subscribe(show);
  listen("refused", ({ code, reason, id }) => {
    if (code !== "lesson") return;
    objection = { reason, at: state.at, id };
    pagesRead = Infinity;
    show();
  });
}

/** @param {Caption} caption */
function heading({ title, number, lessons, done, tasks }) {
  const steps = Array.from({ length: tasks }, (_, task) => h("i", { "data-done": task < done }));
  const label = t("{done} of {tasks} steps done", { done, tasks });
  return h(
    "header",
    { class: "lesson-head line spread" },
    h("h2", {}, h("span", {}, `${number}/${lessons}`), " ", title),
    done === tasks
      ? h("span", { class: "tick", role: "img", "aria-label": t("Done") }, icon("check"))
      : h("span", { class: "lesson-steps line close", role: "img", "aria-label": label }, steps),
  );
}

/**
 * The way to the next lesson, or after the last to a game, by the same rules.
 * @param {Caption} caption
 */
function onward({ next }) {
  const { search } = new URL(state.rules.link, location.href);
  const label = next ? t("Next lesson") : t("Play a game");
  return postButton(label, `/learn/${next ?? "game"}${search}`);
}
