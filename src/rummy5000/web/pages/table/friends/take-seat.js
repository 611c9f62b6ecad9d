import { h } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { field, seatChoice } from "../../../shared/widgets/controls.js";
import { formDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { state } from "../page.js";
import { nameInput, sendName } from "../rename.js";

/** The seats that a watcher may ask for: an absent person's, or a bot's once the game is on. */
export function openSeats() {
  const { seats, you, phase } = state;
  if (you.seat !== null || phase === "over") return [];
  return seats
    .map((player, seat) => ({ ...player, seat }))
    .filter(({ bot, away }) => away || (bot !== null && phase !== "lobby"));
}

export function takeSeatDialog() {
  const seats = openSeats();
  let [chosen] = seats;
  if (!chosen) return;
  const input = nameInput();
  const nameField = field(t("Your name"), input);

  /** @param {typeof chosen} seat */
  function choose(seat) {
    chosen = seat;
    nameField.hidden = input.disabled = seat.bot === null;
  }

  function send() {
    const { seat, bot, name } = chosen;
    return sendName({ type: "request_seat", seat, name: bot ? input.value : name }, bot !== null);
  }

  const choices = seats.map((player) => {
    const { name, seat, bot } = player;
    const claim = bot ? t("Take over from {name}", { name }) : t("I am {name}", { name });
    const terms = bot ? t("The host must agree.") : t("Everyone at the table must agree.");
    const words = h("span", {}, h("strong", {}, claim), h("small", {}, terms));
    return seatChoice(player === chosen, () => choose(player), avatar(name, seat, bot), words);
  });
  choose(chosen);
  formDialog(
    { title: t("Take a seat"), yes: t("Ask for this seat"), send },
    h("div", { class: "stack tight", role: "radiogroup", "aria-label": t("Seat") }, choices),
    nameField,
  );
}
