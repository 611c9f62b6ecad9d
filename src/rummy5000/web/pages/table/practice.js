// One round from a review or the analysis board, which is where it leads back to.

import { signed } from "../../board/cards.js";
import { fill, h } from "../../shared/dom.js";
import { linkButton } from "../../shared/widgets/controls.js";
import { columnHeadings, figureRow } from "../../shared/widgets/figures.js";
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
  const rows = result.seats.map(({ score }, seat) =>
    figureRow(seats[seat].name, [first[seat], score].map(signed)),
  );
  const head = columnHeadings([t("Player"), t("In the game"), t("This time")]);
  return h("table", { class: "data-table figures small" }, head, h("tbody", {}, rows));
}
