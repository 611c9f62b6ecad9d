import { h } from "../../../shared/dom.js";
import { lastName } from "../../../shared/settings.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { field } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { nameInput } from "./parts.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

/**
 * The seats that a watcher may ask for: an absent person's, or a bot's once the game is on.
 * @param {State} state
 */
export function openSeats({ seats, you, phase }) {
  if (you.seat !== null || phase === "over") return [];
  return seats
    .map((player, seat) => ({ ...player, seat }))
    .filter(({ bot, away }) => away || (bot !== null && phase !== "lobby"));
}

/** @param {TablePage} page */
export function takeSeatDialog(page) {
  const state = page.state();
  const seats = state ? openSeats(state) : [];
  if (!seats.length) return;
  let chosen = seats[0];
  const name = nameInput();
  const nameField = field(t("Your name"), name);
  const problem = h("p", { class: "field-error", role: "alert", hidden: true });

  /** @param {typeof chosen} seat */
  function choose(seat) {
    chosen = seat;
    nameField.hidden = name.disabled = seat.bot === null;
  }

  /** @param {Event} event */
  async function ask(event) {
    event.preventDefault();
    const answer = await page.send(
      { type: "request_seat", seat: chosen.seat, name: chosen.bot ? name.value : chosen.name },
      { quiet: true },
    );
    if (answer.type === "refused") {
      problem.textContent = answer.reason ?? "";
      problem.hidden = false;
      return;
    }
    if (chosen.bot) lastName.set(name.value);
    dialog.close();
  }

  const choices = seats.map((seat) =>
    h(
      "label",
      { class: "choice" },
      h("input", {
        type: "radio",
        name: "seat",
        checked: seat === chosen,
        onchange: () => choose(seat),
      }),
      avatar(seat.name, seat.seat, seat.bot !== null),
      h(
        "span",
        {},
        h(
          "strong",
          {},
          seat.bot
            ? t("Take over from {name}", { name: seat.name })
            : t("I am {name}", { name: seat.name }),
        ),
        h(
          "small",
          {},
          seat.bot ? t("The host must agree.") : t("Everyone at the table must agree."),
        ),
      ),
    ),
  );
  choose(chosen);
  const dialog = openDialog(
    t("Take a seat"),
    h(
      "form",
      { class: "stack", onsubmit: ask },
      h("div", { class: "stack tight", role: "radiogroup", "aria-label": t("Seat") }, choices),
      nameField,
      problem,
      h("button", { class: "button button-primary" }, t("Ask for this seat")),
    ),
  );
}
