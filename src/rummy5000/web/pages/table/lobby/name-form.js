// The lobby's form that seats a guest, and renames someone who is seated.

import { h } from "../../../shared/dom.js";
import { lastName } from "../../../shared/settings.js";
import { button, field, redrawer } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { nameInput } from "../friends/parts.js";
import { takeSeatDialog } from "../friends/take-seat.js";
import { MOST_SEATS } from "./seats.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

const SMALL = { class: "button-small" };

/** @param {TablePage} page */
export function nameForm(page) {
  const input = nameInput();
  const submit = h("button", { class: "button" });
  const problem = h("p", { class: "field-error", role: "alert", hidden: true });
  const extra = h("div", { class: "row" });
  const drawExtra = redrawer(extra);
  /** @type {string | null} */
  let seatedAs = null;

  async function save() {
    const name = input.value;
    if (name === seatedAs) return;
    const answer = await page.send({ type: "join", name }, { quiet: true });
    const refused = answer.type === "refused";
    if (!refused) lastName.set(name);
    problem.textContent = answer.reason ?? "";
    problem.hidden = !refused;
    input.setAttribute("aria-invalid", String(refused));
  }

  /** @param {string} name */
  function joinAs(name) {
    input.value = name;
    return save();
  }

  const element = h(
    "form",
    { class: "panel paper stack tight name-form" },
    h("div", { class: "with-button" }, field(t("Your name"), input), submit),
    problem,
    extra,
  );
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    // Puts a phone's keyboard away, to show the table.
    submit.focus();
    save();
  });
  // A host who types a name and goes straight to Deal keeps it.
  input.addEventListener("change", () => seatedAs !== null && input.value.trim() && save());

  return {
    element,
    /** @param {State} state */
    update({ seats, sheet, you }) {
      const own = you.seat === null ? null : seats[you.seat];
      const name = own?.name ?? null;
      if (own && name !== seatedAs) input.value = own.unnamed ? "" : own.name;
      seatedAs = name;
      const standing = name === null;
      submit.textContent = standing ? t("Join") : t("Save");
      submit.classList.toggle("button-primary", standing);

      const full = standing && seats.length >= MOST_SEATS;
      const lost = standing && seats.some((seat) => seat.away);
      const guest = !standing && !you.host;
      const expected = (standing && !full ? sheet.carried : [])
        .map((player) => player.name)
        .filter((name) => seats.every((seat) => seat.name !== name));
      extra.hidden = !(full || lost || guest || expected.length);
      drawExtra([full, lost, guest, expected], () => [
        expected.map((name) => button(t("I am {name}", { name }), () => joinAs(name), SMALL)),
        full &&
          h("p", { class: "field-hint" }, t("Every seat is taken, but you can stay and watch.")),
        lost && button(t("I already have a seat"), () => takeSeatDialog(page), SMALL),
        guest && button(t("Give up my seat"), () => page.send({ type: "leave" }), SMALL),
      ]);
    },
  };
}
