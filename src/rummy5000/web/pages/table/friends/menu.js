// The part of the table's menu that is about the people at it.

import { h, icon } from "../../../shared/dom.js";
import { button, redrawer } from "../../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../../shared/widgets/dialog.js";
import { t, tn } from "../../../shared/words.js";
import { invitation } from "../lobby/invite.js";
import { tableOptions } from "../lobby/options.js";
import { playerRow, removeButton } from "../lobby/seats.js";
import { nudge } from "./attention.js";
import { actAsHost } from "./parts.js";
import { openSeats, takeSeatDialog } from "./take-seat.js";

/** @import { Child } from "../../../shared/dom.js" */
/** @import { State, TablePage } from "../../../transport/types.js" */

/** @param {TablePage} page */
export function mountMenu(page) {
  const element = h("div", { class: "friends-menu" });
  const draw = redrawer(element);
  page.slots.menu.append(element);

  const showPlayers = liveDialog(page, t("Players"), players, ({ seats, you, watchers, end }) => [
    seats,
    end,
    you.host,
    you.may_host,
    you.nudge,
    watchers,
  ]);
  const showOptions = liveDialog(page, t("Table options"), tableOptions, ({ settings, you }) => [
    settings,
    you.host,
  ]);

  /**
   * @param {string} picture
   * @param {string} label
   * @param {() => unknown} action
   */
  const item = (picture, label, action) =>
    button([icon(picture), label], () => {
      page.closeMenu();
      return action();
    });

  page.subscribe((state) => {
    const over = state.phase === "over";
    const playing = state.you.seat !== null && !over;
    const maySit = openSeats(state).length > 0;
    draw([over, playing, maySit], () => [
      item("people", t("Players"), showPlayers),
      !over && item("link", t("Invite"), () => openDialog(t("Invite"), invitation(page.id))),
      !over && item("settings", t("Table options"), showOptions),
      maySit && item("play", t("Take a seat"), () => takeSeatDialog(page)),
      playing && item("flag", t("Finish early"), () => proposeFinish(page)),
      playing &&
        h(
          "a",
          { class: "button", href: `/t/${page.id}/scorepad` },
          icon("pencil"),
          t("Move to a scorepad"),
        ),
      playing &&
        h(
          "a",
          { class: "button", href: `/device?next=/t/${page.id}` },
          icon("phone"),
          t("Change device"),
        ),
    ]);
  });
}

/**
 * Returns what opens a dialog that keeps up with the table.
 * @param {TablePage} page
 * @param {string} title
 * @param {(page: TablePage, state: State) => Child} build
 * @param {(state: State) => unknown} shown
 */
function liveDialog(page, title, build, shown) {
  const content = h("div", { class: "stack" });
  const draw = redrawer(content);
  page.subscribe((state) => draw(shown(state), () => build(page, state)));
  return () => openDialog(title, content);
}

/**
 * @param {TablePage} page
 * @param {State} state
 */
function players(page, state) {
  const { seats, you, watchers } = state;
  const small = { class: "button-small" };

  /** @param {number} seat */
  function controls(seat) {
    const { name, bot, owner, away, stand_in } = seats[seat];
    const own = you.seats.includes(seat);
    const swap = () => page.send({ type: "stand_in", seat, on: !stand_in });
    // Its key keeps the focus on it when its label changes.
    const toggle = { ...small, "data-key": `stand-in ${seat}`, "data-once": true };
    if (state.end) return null;
    return [
      seat === you.nudge && button(t("Nudge"), () => nudge(page, name), small),
      own && button(stand_in ? t("I’m back") : t("Take a break"), swap, toggle),
      !own &&
        you.host &&
        away &&
        button(stand_in ? t("Wait for them") : t("Bot stands in"), swap, toggle),
      !own && you.host && !bot && !owner && removeButton(page, state, seat),
    ];
  }

  return [
    h(
      "ol",
      { class: "plain-list players" },
      seats.map((_, seat) => playerRow(state, seat, controls(seat))),
    ),
    watchers > 0 &&
      h(
        "p",
        { class: "small muted" },
        tn(
          "{count} watching. Watchers see nobody’s hand.",
          "{count} watching. Watchers see nobody’s hand.",
          watchers,
        ),
      ),
    you.may_host && actAsHost(page),
  ];
}

/** @param {TablePage} page */
async function proposeFinish(page) {
  const sure = await confirmDialog({
    title: t("Finish on these totals?"),
    text: page.state()?.settings.slow
      ? t(
          "Every player must agree before this round ends, and within a week. A round in play is not scored.",
        )
      : t(
          "Everyone present must agree within two minutes. A round in play is not scored. To carry on another day, just close the page: the game is saved.",
        ),
    yes: t("Ask the table"),
  });
  if (sure) await page.send({ type: "request_finish" });
}
