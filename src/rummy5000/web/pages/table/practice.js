// "Try it again": one round from a review, which is where it leads back to.

import { linkButton } from "../../shared/widgets/controls.js";
import { t } from "../../shared/words.js";
import { menuItems } from "./menu.js";
import { slots, state } from "./page.js";

export function mount() {
  const back = (look = {}) =>
    linkButton("left", t("Back to the review"), state.table.practice ?? "", look);
  slots.next.append(back({ class: "button button-primary" }));
  menuItems.push(back);
}
