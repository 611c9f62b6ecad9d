// Asking for a name: a new one in the middle of a game, or that of someone to seat.

import { h } from "../../shared/dom.js";
import { lastName } from "../../shared/settings.js";
import { field } from "../../shared/widgets/controls.js";
import { openDialog } from "../../shared/widgets/dialog.js";
import { t } from "../../shared/words.js";
import { nameInput } from "./friends/parts.js";

/** @import { Message, Seat, TablePage } from "../../transport/types.js" */

/**
 * @param {TablePage} page
 * @param {Seat} own
 * @param {number} [seat] Which, on a shared device.
 */
export function openRename(page, own, seat) {
  const question = { title: t("Change name"), label: t("Your name"), yes: t("Save") };
  const remember = own.shares_with === null ? lastName.set : undefined;
  askName(page, question, own.unnamed ? "" : own.name, { type: "join", seat }, remember);
}

/** @param {TablePage} page */
export function openAddPerson(page) {
  const question = {
    title: t("Add someone on this device"),
    label: t("Their name"),
    hint: t("You pass the device between you, and each sees only their own cards."),
    yes: t("Add"),
  };
  askName(page, question, "", { type: "add_person" });
}

/**
 * @param {TablePage} page
 * @param {{ title: string, label: string, hint?: string, yes: string }} question
 * @param {string} value
 * @param {Message} command Sent with the name.
 * @param {(name: string) => void} [onAccepted]
 */
function askName(page, { title, label, hint, yes }, value, command, onAccepted) {
  const input = nameInput();
  input.value = value;
  const problem = h("p", { class: "field-error", role: "alert", hidden: true });

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const answer = await page.send({ ...command, name: input.value }, { quiet: true });
    if (answer.type === "refused") {
      problem.textContent = answer.reason;
      problem.hidden = false;
      input.setAttribute("aria-invalid", "true");
    } else {
      onAccepted?.(input.value);
      dialog.close();
    }
  }

  const save = h("button", { class: "button button-primary" }, yes);
  const dialog = openDialog(
    title,
    h("form", { class: "stack tight", onsubmit }, field(label, input, hint), problem, save),
  );
  input.focus();
}
