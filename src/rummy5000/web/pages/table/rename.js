// Asking for a name: one's own, or that of someone to seat.

import { h } from "../../shared/dom.js";
import { lastName } from "../../shared/settings.js";
import { field } from "../../shared/widgets/controls.js";
import { formDialog } from "../../shared/widgets/dialog.js";
import { t } from "../../shared/words.js";
import { sendQuietly, state } from "./page.js";

/** A name that was being typed as the game began is there when its owner asks for a seat. */
let typed = "";

export const nameInput = (value = typed || lastName.get()) =>
  h("input", {
    name: "name",
    value,
    autocomplete: "given-name",
    autocapitalize: "words",
    enterkeyhint: "go",
    spellcheck: "false",
    required: true,
    oninput: (/** @type {{ target: HTMLInputElement }} */ { target }) => {
      typed = target.value;
    },
  });

/**
 * Resolves to the reason, if the name is refused.
 * @param {import("../../transport/types.js").Message} command
 * @param {boolean} own It is offered again at the next table.
 * @returns {Promise<string | undefined>}
 */
export async function sendName(command, own) {
  const { reason } = await sendQuietly(command);
  if (own && !reason) lastName.set(command.name);
  return reason;
}

/** @param {number} [seat] Which, on a shared device. */
export function openRename(seat) {
  const { name, unnamed, shares_with } = state.seats[seat ?? state.you.seats[0]];
  const input = nameInput(unnamed ? "" : name);
  const send = () => sendName({ type: "join", seat, name: input.value }, shares_with === null);
  formDialog({ title: t("Change name"), yes: t("Save"), send }, field(t("Your name"), input));
  input.focus();
}

export function openAddPerson() {
  const input = nameInput("");
  const send = () => sendName({ type: "add_person", name: input.value }, false);
  const hint = t("You pass the device between you, and each sees only their own cards.");
  formDialog(
    { title: t("Add someone on this device"), yes: t("Add"), send },
    field(t("Their name"), input, hint),
  );
  input.focus();
}
