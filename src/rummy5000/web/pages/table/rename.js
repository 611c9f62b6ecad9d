// Changing one's name in the middle of a game.

import { h } from "../../shared/dom.js";
import { lastName } from "../../shared/settings.js";
import { field } from "../../shared/widgets/controls.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { t } from "../../shared/words.js";
import { nameInput } from "./friends/parts.js";

/** @import { Seat, TablePage } from "../../transport/types.js" */

/**
 * @param {TablePage} page
 * @param {Seat} own
 */
export function openRename(page, own) {
  const input = nameInput();
  input.value = own.unnamed ? "" : own.name;
  const problem = h("p", { class: "field-error", role: "alert", hidden: true });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const answer = await page.send({ type: "join", name: input.value }, { quiet: true });
    if (answer.type === "refused") {
      problem.textContent = answer.reason;
      problem.hidden = false;
      input.setAttribute("aria-invalid", "true");
    } else {
      lastName.set(input.value);
      dialog.close();
    }
  }

  const save = h("button", { class: "button button-primary" }, t("Save"));
  const dialog = openDialog(
    t("Change name"),
    h("form", { class: "stack tight", onsubmit }, field(t("Your name"), input), problem, save),
  );
  input.focus();
}
