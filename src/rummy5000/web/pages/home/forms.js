// A form is sent once, however often it is tapped. One with `data-confirm` asks first.

import { confirmDialog } from "../../shared/widgets/dialog.js";

// Long enough for any double tap, and short enough to try again after a lost connection.
const SETTLE_MS = 2000;
let sentAt = Number.NEGATIVE_INFINITY;

addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented) return;
  const { confirm: title, text, yes } = form.dataset;
  if (title && yes) {
    event.preventDefault();
    if (await confirmDialog({ title, text, yes, danger: true })) form.submit();
  } else if (event.timeStamp - sentAt < SETTLE_MS) {
    event.preventDefault();
  } else {
    sentAt = event.timeStamp;
  }
});

addEventListener("pageshow", () => {
  sentAt = Number.NEGATIVE_INFINITY;
});
