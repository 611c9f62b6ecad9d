// What a table gains when its players come at different times. The table page mounts this.

import { icon } from "../../../shared/dom.js";
import { loadStyles } from "../../../shared/styles.js";
import { button, redrawer } from "../../../shared/widgets/controls.js";
import { openDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { mountBetweenTurns } from "./between-turns.js";
import { mountMessages } from "./messages.js";
import { mountMissed } from "./missed.js";
import { followNotifications } from "./notifications.js";
import { ownOptions } from "./options.js";

await Promise.all(["pages/table/friends/friends", "pages/table/slow/slow"].map(loadStyles));

/** @param {import("../../../transport/types.js").TablePage} page */
export function mount(page) {
  const options = ownOptions(page);
  const openOptions = () => openDialog(t("Slow game"), options);
  const openMessages = mountMessages(page);
  mountMissed(page);
  mountBetweenTurns(page, openOptions);
  followNotifications(page);

  const draw = redrawer(page.slots.links);

  /** @param {string} picture @param {string} label @param {() => unknown} open */
  const item = (picture, label, open) =>
    button([icon(picture), label], () => {
      page.closeMenu();
      open();
    });

  page.subscribe(({ settings, table, you, end }) => {
    document.body.classList.toggle("slow-game", settings.slow);
    const talks = you.seat !== null && table.friends && settings.messages;
    const slow = you.seat !== null && settings.slow && !end;
    draw([talks, slow], () => [
      talks && item("message", t("Messages"), openMessages),
      slow && item("bell", t("Slow game"), openOptions),
    ]);
  });
}
