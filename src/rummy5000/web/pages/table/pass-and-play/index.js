// What a table gains when several people share this device. The table decides when a hand is sent.

import { h } from "../../../shared/dom.js";
import { loadStyles } from "../../../shared/styles.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { iconButton, menuItem } from "../../../shared/widgets/controls.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { t } from "../../../shared/words.js";
import { liveItem, standInButton } from "../friends/parts.js";
import { menuItems } from "../menu.js";
import { send, state } from "../page.js";
import { openRename } from "../rename.js";
import { mountCover } from "./cover.js";

await loadStyles("pages/table/pass-and-play/cover");

export function mount() {
  mountCover();
  menuItems.push(() => {
    const { you, end, table } = state;
    if (you.seats.length < 2) return null;
    return [
      liveItem("phone", t("On this device"), sharers),
      // With friends, the whole table is asked about finishing, from their part of the menu.
      !end && !table.friends && menuItem("flag", t("Finish early"), finish),
    ];
  });
}

const sharers = () => h("ol", { class: "plain-list stack tight" }, state.you.seats.map(sharer));

/** @param {number} seat */
function sharer(seat) {
  const { name } = state.seats[seat];
  return h(
    "li",
    { class: "line" },
    avatar(name, seat),
    h("b", { class: "grow clip" }, h("bdi", {}, name)),
    iconButton("pencil", t("Rename {name}", { name }), () => openRename(seat)),
    !state.end && standInButton(seat),
  );
}

async function finish() {
  const agreed = await confirmDialog({
    title: t("Finish on these totals?"),
    text: t("Ask everyone first. A round in play is not scored."),
    yes: t("We all agree"),
  });
  if (agreed) await send({ type: "request_finish" });
}
