// On the felt of a slow game: the limit on your turn, and after it, the next game that waits.

import { h } from "../../../shared/dom.js";
import { button, iconButton, redrawer } from "../../../shared/widgets/controls.js";
import { LANGUAGE, t } from "../../../shared/words.js";
import { notice, PLAIN } from "../friends/parts.js";
import { mayOfferNotifications } from "./notifications.js";

/** @import { TablePage } from "../../../transport/types.js" */

const LATEST_TABLES = 200;
const WHEN = new Intl.DateTimeFormat(LANGUAGE, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/**
 * @param {TablePage} page
 * @param {() => void} openOptions
 */
export function mountBetweenTurns(page, openOptions) {
  const element = h("div", { class: "friends-notices between-turns", "aria-live": "polite" });
  const draw = redrawer(element);
  const clear = () => draw(null, () => null);
  page.slots.captions.append(element);
  let hadTurn = false;

  async function offerNext() {
    const [next, mayNotify] = await Promise.all([nextGame(page.id), mayOfferNotifications()]);
    if (hadTurn || page.state()?.end) return;
    const link = { class: "button button-small button-primary", href: `/t/${next}` };
    draw([next, mayNotify], () =>
      notice(
        next ? t("It is your turn in another game.") : t("Saved. You can come back later."),
        next
          ? h("a", link, t("Next game"))
          : mayNotify && button(t("Notify me"), openOptions, PLAIN),
        iconButton("close", t("Hide this"), clear),
      ),
    );
  }

  page.subscribe(({ settings, you, board, end, turn_ends }) => {
    const ended = hadTurn && !you.turn;
    hadTurn = you.turn;
    if (!settings.slow || end) return clear();
    if (ended) {
      clear();
      offerNext();
    } else if (you.turn) {
      const ends = board?.step === "pickup" && turn_ends;
      const words = ends && t("Play before {time}, or a bot will.", { time: WHEN.format(ends) });
      draw(words, () => words && h("p", { class: "turn-limit small" }, words));
    }
  });
}

/**
 * The id of the slow game that has waited longest for this visitor.
 * @param {string} here
 */
async function nextGame(here) {
  /** @type {{ tables?: { id: string, slow: boolean, your_turn: boolean }[] }} */
  const { tables = [] } = await fetch(`/api/tables?limit=${LATEST_TABLES}`)
    .then((answer) => answer.json())
    .catch(() => ({}));
  return tables.findLast(({ id, slow, your_turn }) => slow && your_turn && id !== here)?.id;
}
