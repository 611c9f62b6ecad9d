// The daily deal's page: its dates in the reader's own terms, the result, and the turn of the day.

import { fill, find, h } from "../../shared/dom.js";
import { linkTo } from "../../shared/edition.js";
import { LANGUAGE, t } from "../../shared/words.js";
import { followScores, isComplete, scoreTable, verdict } from "./scorecard.js";
import { share } from "./share.js";

const LOOK_EVERY_MS = 1000;

const heading = /** @type {HTMLTimeElement} */ (find("#day"));
const day = heading.dateTime;
const date = new Date(day).toLocaleDateString(LANGUAGE, { dateStyle: "long", timeZone: "UTC" });
heading.textContent = date;

const turns = document.getElementById("turns");
if (turns) {
  const time = new Date(turns.dataset.at ?? "").toLocaleTimeString(LANGUAGE, {
    timeStyle: "short",
  });
  turns.textContent = t("The next deal comes at {time}, your time (midnight UTC).", { time });
  // Counted from the server's word, since this device's clock may be wrong. A timer would stop
  // while a phone sleeps.
  const ends = Date.now() + Number(turns.dataset.seconds) * 1000;
  const watch = setInterval(() => {
    if (Date.now() < ends) return;
    clearInterval(watch);
    fill(turns, h("a", { class: "button", href: "/daily" }, t("A new deal is ready")));
  }, LOOK_EVERY_MS);
}

const result = document.getElementById("result");
if (result) {
  const words = h("p", { class: "large", role: "status" });
  const table = h("div");
  const button = /** @type {HTMLButtonElement} */ (find("#share"));
  result.append(words, table);
  followScores(day, (card) => {
    words.textContent = verdict(card);
    fill(table, card.you.length > 0 && scoreTable(card));
    button.disabled = !isComplete(card);
    button.onclick = () => share(card, date, linkTo("/daily"));
  });
}
