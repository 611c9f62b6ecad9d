// Runs first on every page of the pocket edition, and joins it to the shell whose frame it is in.

import { h } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { shell } from "../shared/edition.js";
import { t } from "../shared/words.js";

/** @param {Event} event A click or a submit, which the page's own scripts have had first. */
function leave(event) {
  if (event.defaultPrevented || !(event.target instanceof Element)) return;
  const way = event.type === "submit" ? event.target : event.target.closest("a[href]");
  if (way instanceof HTMLAnchorElement && way.hasAttribute("download")) {
    event.preventDefault();
    download(way.href);
  } else if (way) {
    const go = () => (way instanceof HTMLFormElement ? way.submit() : location.assign(String(way)));
    if (shell.putOff(go)) event.preventDefault();
  }
}

const mark = { class: "ready-offline fine no-print", "data-whole": "true", hidden: true };
const readyOffline = h("span", mark, t("Ready offline"));

/** A table's bar comes and goes with its board, so the mark follows the page's changes. */
function placeReadyOffline() {
  const corner = document.querySelector(".board:not([hidden]) .bar, .site-header") ?? document.body;
  if (readyOffline.parentNode !== corner) corner.append(readyOffline);
}

addEventListener("DOMContentLoaded", () => {
  addEventListener("click", leave);
  addEventListener("submit", leave);
});
new MutationObserver(placeReadyOffline).observe(document.body, { subtree: true, childList: true });
placeReadyOffline();
shell.arrive();
