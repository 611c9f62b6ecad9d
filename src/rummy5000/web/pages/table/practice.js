// One round from a review or the analysis board, which is where it leads back to.

import { linkButton } from "../../shared/widgets/controls.js";
import { figureRow, figureTable } from "../../shared/widgets/figures.js";
import { signed, t } from "../../shared/words.js";
import { menuItems } from "./menu.js";
import { live, slots, state } from "./page.js";

export function mount() {
  const address = state.table.practice ?? "";
  const words = address.startsWith("/analyse") ? t("Back to the board") : t("Back to the review");
  const back = (look = {}) => linkButton("left", words, address, look);
  slots.next.append(back({ class: "button button-primary" }));
  menuItems.push(back);
  live(slots.verdict, comparison);
}

/** This try's scores, beside those that the round had in its game. */
function comparison() {
  const { result, seats, table } = state;
  const first = table.first_scores;
  if (!result || !first) return null;
  const rows = result.seats.map(({ score }, seat) =>
    figureRow(seats[seat].name, [first[seat], score].map(signed)),
  );
  const scores = figureTable([t("Player"), t("In the game"), t("This time")], rows);
  scores.classList.add("small");
  return scores;
}
