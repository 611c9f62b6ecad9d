// What each player of a slow game chooses for themselves.

import { h } from "../../../shared/dom.js";
import { checkBox } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { live, send, state } from "../page.js";
import { notificationSwitch } from "./notifications.js";

export const openOwnOptions = () => openDialog(t("Slow game"), ownOptions());

/** It keeps up with the table, and is hidden where it does not apply. */
export function ownOptions() {
  const order = h("div");
  const element = h("div", { class: "stack" }, order);
  const setOrder = (/** @type {boolean} */ on) => send({ type: "standing_order", on });
  const hint = t(
    "Of those who call, the nearest to the discarder’s left wins. Without this you never call.",
  );
  live(order, () => {
    element.hidden = !state.settings.slow || state.you.seat === null;
    if (element.hidden) return null;
    if (!order.nextSibling) order.after(notificationSwitch());
    const box = checkBox(t("Call “Rummy!” for me"), state.you.standing_order, setOrder);
    return [box, h("p", { class: "field-hint" }, hint)];
  });
  return element;
}
