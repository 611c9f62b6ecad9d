// The part of the table's menu that is about the people at it.

import { h } from "../../../shared/dom.js";
import { button, linkButton, menuItem, SMALL } from "../../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { t, tn } from "../../../shared/words.js";
import { invitation } from "../lobby/invite.js";
import { mainOptions, rareOptions } from "../lobby/options.js";
import { playerRow, removeButton } from "../lobby/seats.js";
import { id, send, state } from "../page.js";
import { nudge } from "./attention.js";
import { actAsHost, liveItem, standInButton } from "./parts.js";
import { openSeats, takeSeatDialog } from "./take-seat.js";

export function friendsItems() {
  const playing = state.you.seat !== null && !state.end;
  return [
    liveItem("people", t("Players"), players),
    !state.end && [
      menuItem("link", t("Invite"), () => openDialog(t("Invite"), invitation())),
      liveItem("settings", t("Table options"), () => [mainOptions(), rareOptions()]),
    ],
    openSeats().length > 0 && menuItem("play", t("Take a seat"), takeSeatDialog),
    playing && [
      menuItem("flag", t("Finish early"), proposeFinish),
      linkButton("pencil", t("Move to a scorepad"), `/t/${id}/scorepad`),
      linkButton("phone", t("Change device"), `/device?next=/t/${id}`),
    ],
  ];
}

function players() {
  const { seats, you, watchers, end } = state;
  const rows = seats.map(({ name, bot, owner, away }, seat) => {
    const own = you.seats.includes(seat);
    const controls = [
      seat === you.nudge && button(t("Nudge"), () => nudge(name), SMALL),
      (own || (you.host && away)) && standInButton(seat),
      !own && you.host && !bot && !owner && removeButton(seat),
    ];
    return playerRow(seat, !end && controls);
  });
  const watching = tn(
    "{count} watching. Watchers see nobody’s hand.",
    "{count} watching. Watchers see nobody’s hand.",
    watchers,
  );
  return [
    h("ol", { class: "plain-list ruled players" }, rows),
    watchers > 0 && h("p", { class: "small muted" }, watching),
    you.may_host && actAsHost(),
  ];
}

async function proposeFinish() {
  const text = state.settings.slow
    ? t(
        "Every player must agree before this round ends, and within a week. A round in play is not scored.",
      )
    : t(
        "Everyone present must agree within two minutes. A round in play is not scored. To carry on another day, just close the page: the game is saved.",
      );
  const question = { title: t("Finish on these totals?"), text, yes: t("Ask the table") };
  if (await confirmDialog(question)) await send({ type: "request_finish" });
}
