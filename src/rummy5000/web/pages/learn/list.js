// The list of lessons ticks off those that are finished, and its button leads to the next.

import { find } from "../../shared/dom.js";
import { onSite } from "../../shared/edition.js";
import { t } from "../../shared/words.js";
import { finished } from "./progress.js";

const start = /** @type {HTMLFormElement} */ (find("#start"));
const lessons = [...find(".learn-lessons").querySelectorAll("form")];

// Also when the browser's Back button brings the page out of its cache.
addEventListener("pageshow", tickOff);
finished.watch(tickOff);

function tickOff() {
  const toDo = lessons.filter(({ dataset }) => !finished.get().includes(dataset.lesson ?? ""));
  for (const lesson of lessons) find(".learn-done", lesson).hidden = toDo.includes(lesson);
  if (toDo.length === lessons.length) return;
  const [next] = toDo;
  start.action = next?.action ?? onSite(start.dataset.game ?? "");
  find("span", start).textContent = next
    ? t("Go on to lesson {number}", { number: lessons.indexOf(next) + 1 })
    : t("Play a game");
}
