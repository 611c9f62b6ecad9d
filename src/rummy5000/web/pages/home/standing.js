// How things stand for someone who has played. New rounds are rated once the page is up.

import { LEVELS } from "../../shared/bot-levels.js";
import { find } from "../../shared/dom.js";
import { onSite } from "../../shared/edition.js";
import { setting } from "../../shared/settings.js";
import { number, t } from "../../shared/words.js";

/** @import { Standing } from "../study/progress/progress.js" */

const puzzles = setting("puzzles", { streak: 0, tried: 0 });

function showStreak() {
  const { streak, tried } = puzzles.get();
  find("#streak").textContent = tried ? t("Streak: {streak}", { streak }) : "";
}

/** @param {Standing} standing */
function show({ rating, next, beat_them_all, practise }) {
  find("#rating b").textContent = rating ? number(rating.value) : t("None yet");
  find("#rating i").textContent = rating ? `± ${number(rating.margin)}` : "";
  find("#next small").textContent = beat_them_all ? t("Beat it again") : t("Next to beat");
  find("#next b").textContent = LEVELS[next];
  find("#next").setAttribute("value", next);
  // With no mistake to learn from, there are still the tips.
  const page = practise ? `/puzzles?theme=${practise.theme}` : "/strategy";
  find("#practise").textContent = practise?.title ?? t("Strategy");
  find("#practise").closest("a")?.setAttribute("href", onSite(page));
}

puzzles.watch(showStreak);
showStreak();

const panel = document.getElementById("standing");
if (panel) {
  show(JSON.parse(panel.dataset.standing ?? ""));
  if ("behind" in panel.dataset) {
    const { follow } = await import("../../transport/stream.js");
    follow("/rating", show);
  }
}
