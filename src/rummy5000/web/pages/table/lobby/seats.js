// The lobby's list of players, which the host arranges.

import { h, icon } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { button, dropDown, field, iconButton, redrawer } from "../../../shared/widgets/controls.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { capitalised } from "../../../shared/words.js";
import { cutByHandBox } from "../fair-deal/cut.js";
import { UNNAMED } from "../friends/parts.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

export const MOST_SEATS = 8;
const LEVELS = ["beginner", "easy", "medium", "expert"];

/** @param {TablePage} page */
export function seatPanel(page) {
  const count = h("span", { class: "small muted" });
  const list = h("ol", { class: "plain-list players", "aria-label": "Seats" });
  const dealer = h("div");
  const level = dropDown(
    LEVELS.map((name) => [name, capitalised(name)]),
    "medium",
  );
  const addBot = h(
    "div",
    { class: "with-button" },
    field("Bot level", level),
    button([icon("plus"), "Add a bot"], () => page.send({ type: "add_bot", level: level.value })),
  );
  const drawList = redrawer(list);
  const drawDealer = redrawer(dealer);

  return {
    content: [list, addBot, dealer, cutByHandBox()],
    count,
    /** @param {State} state */
    update(state) {
      const { seats, you, table, watchers } = state;
      const looking = watchers && you.seat !== null ? ` · ${watchers} at the door` : "";
      count.textContent = `${seats.length} of ${MOST_SEATS}${looking}`;
      addBot.hidden = !you.host || seats.length >= MOST_SEATS;
      drawList([seats, you.seat, you.host, state.sheet.start], () =>
        seats.map((_, seat) => playerRow(state, seat, you.host && hostControls(page, state, seat))),
      );
      drawDealer([seats.map(({ name }) => name), table.first_dealer, you.host], () =>
        firstDealer(page, state),
      );
    },
  };
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {import("../../../shared/dom.js").Child} controls
 */
export function playerRow({ seats, you, sheet, phase }, seat, controls) {
  const { name, bot, host, away, stand_in } = seats[seat];
  const start = phase === "lobby" && sheet.start[seat];
  const tags = [
    seat === you.seat && "you",
    host && name !== UNNAMED && "host",
    bot && `${bot} bot`,
    away && "away",
    stand_in && "a bot stands in",
    start && `starts on ${start.toLocaleString("en")}`,
  ];
  return h(
    "li",
    {},
    avatar(name, seat, bot !== null),
    h(
      "span",
      { class: "player-words" },
      h("bdi", {}, name),
      h("small", {}, capitalised(tags.filter(Boolean).join(" · "))),
    ),
    controls,
  );
}

/**
 * @param {TablePage} page
 * @param {State} state
 * @param {number} seat
 */
function hostControls(page, state, seat) {
  const { seats, you } = state;
  /**
   * @param {"up" | "down"} way
   * @param {number} to
   */
  const mover = (way, to) => {
    const order = seats.map((_, place) => (place === seat ? to : place === to ? seat : place));
    return iconButton(
      way,
      `Move ${seats[seat].name} ${way}`,
      () => page.send({ type: "arrange", order }),
      { "aria-disabled": !(to in seats) },
    );
  };
  return (
    seats.length > 1 && [
      seat !== you.seat && removeButton(page, state, seat),
      mover("up", seat - 1),
      mover("down", seat + 1),
    ]
  );
}

/**
 * @param {TablePage} page
 * @param {State} state
 * @param {number} seat
 */
export function removeButton(page, { seats, phase }, seat) {
  const { name, bot } = seats[seat];
  const question = {
    title: `Remove ${name}?`,
    text: `${phase === "lobby" ? "" : "A bot takes the seat. "}They cannot come back to this table.`,
    yes: "Remove",
    danger: true,
  };
  return iconButton("close", `Remove ${name}`, async () => {
    if (bot || (await confirmDialog(question))) await page.send({ type: "remove", seat, name });
  });
}

/**
 * @param {TablePage} page
 * @param {State} state
 */
function firstDealer(page, { seats, table, you }) {
  if (!you.host) {
    const words =
      table.first_dealer === null
        ? "Chance picks who deals first."
        : `${seats[table.first_dealer].name} deals first.`;
    return h("p", { class: "small muted" }, words);
  }
  /** @type {[number | null, string][]} */
  const players = seats.map(({ name }, seat) => [seat, name]);
  return field(
    "First dealer",
    dropDown([[null, "Leave it to chance"], ...players], table.first_dealer, (seat) =>
      page.send({ type: "configure", first_dealer: seat }),
    ),
  );
}
