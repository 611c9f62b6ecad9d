// The lobby's form that seats a guest, and renames someone who is seated.

import { h } from "../../../shared/dom.js";
import { button, field, form, SMALL } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { takeSeatDialog } from "../friends/take-seat.js";
import { live, send, state, subscribe } from "../page.js";
import { nameInput, sendName } from "../rename.js";
import { MOST_SEATS } from "./seats.js";

export function nameForm() {
  const input = nameInput();
  const submit = h("button", { class: "button" });
  /** @type {string | undefined} */
  let seatedAs;

  const save = async () =>
    input.value === seatedAs ? undefined : sendName({ type: "join", name: input.value }, true);
  const sendForm = () => element.dispatchEvent(new Event("submit", { cancelable: true }));

  /** @param {string} name */
  function joinAs(name) {
    input.value = name;
    sendForm();
  }

  function otherWays() {
    const { seats, sheet, you } = state;
    if (you.seat !== null) {
      return !you.host && button(t("Give up my seat"), () => send({ type: "leave" }), SMALL);
    }
    const expected = sheet.carried.filter(({ name }) => seats.every((seat) => seat.name !== name));
    return [
      seats.length >= MOST_SEATS
        ? h("p", { class: "field-hint" }, t("Every seat is taken, but you can stay and watch."))
        : expected.map(({ name }) => button(t("I am {name}", { name }), () => joinAs(name), SMALL)),
      seats.some(({ away }) => away) && button(t("I already have a seat"), takeSeatDialog, SMALL),
    ];
  }

  const row = h("div", { class: "with-button" }, field(t("Your name"), input), submit);
  const element = form(save, row, live(h("div", { class: "row optional" }), otherWays));
  element.classList.add("panel", "paper");
  // Puts a phone's keyboard away, to show the table.
  element.addEventListener("submit", ({ isTrusted }) => isTrusted && submit.focus());
  // A host who types a name and goes straight to Deal keeps it.
  input.addEventListener("change", () => seatedAs && input.value.trim() && sendForm());

  subscribe(() => {
    const own = state.seats[state.you.seat ?? -1];
    if (own && own.name !== seatedAs) input.value = own.unnamed ? "" : own.name;
    seatedAs = own?.name;
    submit.textContent = own ? t("Save") : t("Join");
    submit.classList.toggle("button-primary", !own);
  });
  return element;
}
