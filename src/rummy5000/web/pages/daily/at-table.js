// A daily deal at the table: the expert's score under each round's, and the way to the result.

import { fill, h } from "../../shared/dom.js";
import { loadStyles } from "../../shared/styles.js";
import { primaryLink } from "../../shared/widgets/controls.js";
import { t } from "../../shared/words.js";
import { slots, state, subscribe } from "../table/page.js";
import { followScores, isComplete, verdict } from "./scorecard.js";

await loadStyles("pages/daily/daily");

export function mount() {
  const day = state.table.daily ?? "";
  const words = h("p", { class: "notice small centred optional daily-so-far", role: "status" });
  slots.verdict.append(words);
  let rounds = -1;
  let asking = new AbortController();

  // The first time, this sets the expert playing while the player does.
  subscribe(() => {
    const { sheet, end } = state;
    if (rounds === sheet.rounds.length) return;
    rounds = sheet.rounds.length;
    asking.abort();
    asking = new AbortController();
    words.textContent = "";
    followScores(day, (card) => fill(words, soFar(card)), asking.signal);
    fill(slots.next, end && primaryLink(t("Your result"), `/daily/${day}`));
  });
}

/** @param {import("./scorecard.js").Scorecard} card */
function soFar(card) {
  const points = card.expert.at(-1);
  if (!isComplete(card) || points === undefined) return verdict(card);
  const made = t("In your seat the expert scored {points} this round.", { points });
  return [made, " ", h("strong", {}, verdict(card))];
}
