// The words that tell a player, on whichever page, that the signal is no longer needed.

import { h } from "../shared/dom.js";
import { t } from "../shared/words.js";

/** A table's bar comes and goes with its board, so the mark follows the page's changes. */
export function showReadyOffline() {
  const mark = h("span", { class: "ready-offline" }, t("Ready offline"));
  const place = () => {
    const corner = document.querySelector(".board:not([hidden]) .bar, .site-header");
    if (mark.parentNode !== (corner ?? document.body)) (corner ?? document.body).append(mark);
  };
  new MutationObserver(place).observe(document.body, { subtree: true, childList: true });
  place();
}
