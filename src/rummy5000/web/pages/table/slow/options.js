// A slow game's options: the host's for the table, and each player's for themselves.

import { h } from "../../../shared/dom.js";
import { checkBox, dropDown, field, redrawer } from "../../../shared/widgets/controls.js";
import { t, tn } from "../../../shared/words.js";
import { notificationSwitch } from "./notifications.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

const DAYS = [1, 2, 3, 4, 5, 6, 7];
const LIVE = t("Everyone plays at the same time.");
const SLOW = t("Each plays their turn when they can. Nobody need be online together.");

/** @param {number} count */
const days = (count) => tn("{count} day", "{count} days", count);

/**
 * @param {State["settings"]} settings
 * @param {(key: string) => (value: unknown) => unknown} change
 */
export function slowFields({ slow, turn_days }, change) {
  /** @type {[string, string][]} */
  const kinds = [
    ["live", t("Live game")],
    ["slow", t("Slow game")],
  ];
  /** @type {[number | null, string][]} */
  const limits = DAYS.map((count) => [count, days(count)]);
  const choose = (/** @type {string} */ kind) => change("slow")(kind === "slow");
  return [
    field(t("Pace"), dropDown(kinds, slow ? "slow" : "live", choose), slow ? SLOW : LIVE),
    slow &&
      field(
        t("Time for a turn"),
        dropDown([[null, t("No clock")], ...limits], turn_days, change("turn_days")),
        turn_days !== null && t("A reminder comes first, and then a bot plays that turn."),
      ),
  ];
}

/** @param {State["settings"]} settings */
export function slowFacts({ turn_days }) {
  return [
    [t("Slow game"), SLOW],
    [turn_days ? t("Time for a turn: {time}", { time: days(turn_days) }) : t("No clock on turns")],
  ];
}

/**
 * It keeps up with the table, and is hidden where it does not apply.
 * @param {TablePage} page
 */
export function ownOptions(page) {
  const order = h("div");
  const element = h("div", { class: "stack" }, order);
  const draw = redrawer(order);

  /** @param {State} state */
  function show({ settings, you }) {
    element.hidden = !settings.slow || you.seat === null;
    if (element.hidden) return;
    if (!order.nextSibling) order.after(notificationSwitch());
    draw(you.standing_order, () => [
      checkBox(t("Call “Rummy!” for me"), you.standing_order, (on) =>
        page.send({ type: "standing_order", on }),
      ),
      h(
        "p",
        { class: "field-hint" },
        t(
          "Of those who call, the nearest to the discarder’s left wins. Without this you never call.",
        ),
      ),
    ]);
  }

  const state = page.state();
  if (state) show(state);
  page.subscribe(show);
  return element;
}
