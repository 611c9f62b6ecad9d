// The part of the table's menu that is about the people who share this device.

import { h, icon } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { button, iconButton, redrawer } from "../../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { openRename } from "../rename.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

/** @param {TablePage} page */
export function mountMenu(page) {
  const items = h("div", { class: "friends-menu", hidden: true });
  const list = h("ol", { class: "plain-list sharers" });
  const drawItems = redrawer(items);
  const drawList = redrawer(list);
  page.slots.menu.prepend(items);

  /** @param {string} picture @param {string} label @param {() => unknown} action */
  const item = (picture, label, action) =>
    button([icon(picture), label], () => {
      page.closeMenu();
      return action();
    });

  page.subscribe((state) => {
    const { you, seats, end, table } = state;
    items.hidden = you.seats.length < 2;
    // With friends, the whole table is asked about finishing, from their part of the menu.
    const mayFinish = !end && !table.friends;
    drawItems(mayFinish, () => [
      item("phone", t("On this device"), () => openDialog(t("On this device"), list)),
      mayFinish && item("flag", t("Finish early"), () => finish(page)),
    ]);
    drawList([seats, you.seats, end], () => you.seats.map((seat) => row(page, state, seat)));
  });
}

/**
 * @param {TablePage} page
 * @param {State} state
 * @param {number} seat
 */
function row(page, { seats, end }, seat) {
  const { name, stand_in } = seats[seat];
  const swap = () => page.send({ type: "stand_in", seat, on: !stand_in });
  const toggle = { class: "button-small", "data-key": `stand-in ${seat}`, "data-once": true };
  return h(
    "li",
    {},
    avatar(name, seat),
    h("bdi", {}, name),
    iconButton("pencil", t("Rename {name}", { name }), () => openRename(page, seats[seat], seat)),
    !end && button(stand_in ? t("I’m back") : t("Take a break"), swap, toggle),
  );
}

/** @param {TablePage} page */
async function finish(page) {
  const agreed = await confirmDialog({
    title: t("Finish on these totals?"),
    text: t("Ask everyone first. A round in play is not scored."),
    yes: t("We all agree"),
  });
  if (agreed) await page.send({ type: "request_finish" });
}
