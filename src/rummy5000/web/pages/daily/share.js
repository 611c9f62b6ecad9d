// A daily deal's result as a few lines of text. They hold scores, and never a card.

import { sum } from "../../board/cards.js";
import { h, icon } from "../../shared/dom.js";
import { button } from "../../shared/widgets/controls.js";
import { copyField } from "../../shared/widgets/copy.js";
import { dialogActions, openDialog } from "../../shared/widgets/dialog.js";
import { t } from "../../shared/words.js";
import { margin } from "./scorecard.js";

/** @param {number} you @param {number} expert */
const mark = (you, expert) => (you > expert ? "🟢" : you < expert ? "🔻" : "⚪");

/**
 * @param {import("./scorecard.js").Scorecard} card
 * @param {string} date
 * @param {string} link
 */
export function share({ you, expert }, date, link) {
  const text = [
    t("5000 Rummy, daily deal of {date}", { date }),
    you.map((score, n) => `${mark(score, expert[n])} ${margin(score, expert[n])}`).join("  "),
    t("{total} points, {margin} against the expert", {
      total: sum(you),
      margin: margin(sum(you), sum(expert)),
    }),
    link,
  ].join("\n");
  const field = h("textarea", { readonly: true, rows: 6, "aria-label": t("Your result") }, text);
  const copy = button([icon("copy"), t("Copy")], () => copyField(field));
  // Closing the phone's own sheet counts as a failure, and needs no word.
  const send = () => navigator.share({ text }).catch(() => {});
  const sendButton = "share" in navigator && button([icon("upload"), t("Send")], send);
  openDialog(t("Share"), field, dialogActions(copy, sendButton));
}
