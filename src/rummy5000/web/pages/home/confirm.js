// A form with `data-confirm` asks before it is sent.

import { confirmDialog } from "../../shared/widgets/dialog.js";

document.addEventListener("submit", async (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { confirm: title, text, yes } = form.dataset;
  if (!title || !yes) return;
  event.preventDefault();
  if (await confirmDialog({ title, text, yes, danger: true })) form.submit();
});
