// One round from a review or the analysis board, which is where it leads back to.

import { signed } from "../../board/cards.js";
import { fill, h } from "../../shared/dom.js";
import { linkButton } from "../../shared/widgets/controls.js";
import { t } from "../../shared/words.js";
import { menuItems } from "./menu.js";
import { slots, state, subscribe } from "./page.js";

export function mount() {
  const address = state.table.practice ?? "";
  const words = address.startsWith("/analyse") ? t("Back to the board") : t("Back to the review");
  const back = (look = {}) => linkButton("left", words, address, look);
  slots.next.append(back({ class: "button button-primary" }));
  menuItems.push(back);
  const compare = () => fill(slots.verdict, comparison());
  compare();
  subscribe(compare);
}

/** This try's scores, beside those that the round had in its game. */
function comparison() {
  const { result, seats, table } = state;
  const first = table.first_scores;
  if (!result || !first) return null;
  /** @param {string} heading */
  const column = (heading) => h("th", { scope: "col", class: "number" }, heading);
  /** @param {number} score */
  const cell = (score) => h("td", { class: "number" }, signed(score));
  return h(
    "table",
    { class: "data-table small" },
    h("thead", {}, h("tr", {}, h("td"), column(t("In the game")), column(t("This time")))),
    h(
      "tbody",
      {},
      result.seats.map(({ score }, seat) =>
        h("tr", {}, h("th", { scope: "row" }, seats[seat].name), cell(first[seat]), cell(score)),
      ),
    ),
  );
}
