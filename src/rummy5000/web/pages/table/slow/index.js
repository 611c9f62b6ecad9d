// What a table gains when its players come at different times.

import { loadStyles } from "../../../shared/styles.js";
import { menuItem } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { menuItems } from "../menu.js";
import { id, state, subscribe } from "../page.js";
import { mountBetweenTurns } from "./between-turns.js";
import { mountMessages } from "./messages.js";
import { mountMissed } from "./missed.js";
import { followNotifications } from "./notifications.js";
import { openOwnOptions } from "./options.js";

await Promise.all(["pages/table/friends/friends", "pages/table/slow/slow"].map(loadStyles));

export function mount() {
  const openMessages = mountMessages();
  mountMissed();
  mountBetweenTurns();
  subscribe(() => state.settings.slow && !document.hidden && followNotifications(id));
  menuItems.push(() => {
    const { settings, table, you, end } = state;
    if (you.seat === null) return null;
    return [
      table.friends && settings.messages && menuItem("message", t("Messages"), openMessages),
      settings.slow && !end && menuItem("bell", t("Slow game"), openOwnOptions),
    ];
  });
}
