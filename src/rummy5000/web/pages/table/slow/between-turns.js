// On the felt of a slow game: the limit on your turn, and after it, the next game that waits.

import { h } from "../../../shared/dom.js";
import { ask } from "../../../shared/widgets/ask.js";
import { button, SMALL } from "../../../shared/widgets/controls.js";
import { t, when } from "../../../shared/words.js";
import { hideButton, mountNotice, notice } from "../friends/parts.js";
import { id, state } from "../page.js";
import { mayOfferNotifications } from "./notifications.js";
import { openOwnOptions } from "./options.js";

const LATEST_TABLES = 200;

export function mountBetweenTurns() {
  let hadTurn = false;
  /** @type {{ next?: string, mayNotify: boolean } | null} */
  let offer = null;

  async function offerNext() {
    const [next, mayNotify] = await Promise.all([nextGame(), mayOfferNotifications()]);
    offer = { next, mayNotify };
    draw();
  }

  const hide = () => (offer = null);

  const { element, draw } = mountNotice(() => {
    const { settings, you, board, end, turn_ends } = state;
    if (settings.slow && hadTurn && !you.turn) offerNext();
    hadTurn = you.turn;
    if (!settings.slow || end) return null;
    if (you.turn) {
      offer = null;
      if (board?.step !== "pickup" || !turn_ends) return null;
      const limit = t("Play before {time}, or a bot will.", { time: when(turn_ends) });
      return h("p", { class: "centred small" }, limit);
    }
    if (!offer) return null;
    const link = { class: "button button-small button-primary", href: `/t/${offer.next}` };
    const notify = offer.mayNotify && button(t("Notify me"), openOwnOptions, SMALL);
    if (!offer.next) return notice(t("Saved. You can come back later."), notify, hideButton(hide));
    const onward = h("a", link, t("Next game"));
    return notice(t("It is your turn in another game."), onward, hideButton(hide));
  }, true);
  element.classList.add("between-turns");
}

/** The id of the slow game that has waited longest for this visitor. */
async function nextGame() {
  /** @type {{ tables?: { id: string, slow: boolean, your_turn: boolean }[] }} */
  const { tables = [] } = await ask(`/api/tables?limit=${LATEST_TABLES}`).catch(() => ({}));
  return tables.findLast((table) => table.slow && table.your_turn && table.id !== id)?.id;
}
