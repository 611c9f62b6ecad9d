// "Try it again": one round from a review, which is where it leads back to.

import { h, icon } from "../../shared/dom.js";
import { t } from "../../shared/words.js";

/** @param {import("../../transport/types.js").TablePage} page */
export function mount(page) {
  const href = page.state()?.table.practice;
  /** @param {string} look */
  const link = (look) => h("a", { class: look, href }, icon("left"), t("Back to the review"));
  page.slots.next.append(link("button button-primary"));
  page.slots.menu.append(link("button"));
}
