// The lobby's list of players, which the host arranges.

import { botName, LEVELS } from "../../../shared/bot-levels.js";
import { h, icon } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { button, dropDown, field, iconButton, redrawer } from "../../../shared/widgets/controls.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { capitalised, listed, t, tc, tn } from "../../../shared/words.js";
import { cutByHandBox } from "../fair-deal/cut.js";
import { openAddPerson } from "../rename.js";

/** @import { State, TablePage } from "../../../transport/types.js" */

export const MOST_SEATS = 8;

/** @param {TablePage} page */
export function seatPanel(page) {
  const count = h("span", { class: "small muted" });
  const list = h("ol", { class: "plain-list players", "aria-label": t("Seats") });
  const dealer = h("div");
  const level = dropDown(Object.entries(LEVELS), "medium");
  const addBot = h(
    "div",
    { class: "with-button" },
    field(t("Bot level"), level),
    button([icon("plus"), t("Add a bot")], () =>
      page.send({ type: "add_bot", level: level.value }),
    ),
  );
  const addPerson = button([icon("plus"), t("Add someone on this device")], () =>
    openAddPerson(page),
  );
  const drawList = redrawer(list);
  const drawDealer = redrawer(dealer);

  return {
    content: [list, addBot, addPerson, dealer, cutByHandBox()],
    count,
    /** @param {State} state */
    update(state) {
      const { seats, you, table, watchers } = state;
      const taken = t("{taken} of {most}", { taken: seats.length, most: MOST_SEATS });
      const looking = tn("{count} at the door", "{count} at the door", watchers);
      count.textContent = watchers && you.seat !== null ? `${taken} · ${looking}` : taken;
      addBot.hidden = !you.host || seats.length >= MOST_SEATS;
      addPerson.hidden = you.seat === null || seats.length >= MOST_SEATS;
      drawList([seats, you.seat, you.host, state.sheet.start], () =>
        seats.map((_, seat) =>
          playerRow(
            state,
            seat,
            you.host
              ? hostControls(page, state, seat)
              : isOwnCompanion(state, seat) && removeButton(page, state, seat),
          ),
        ),
      );
      drawDealer([seats.map(({ name }) => name), table.first_dealer, you.host], () =>
        firstDealer(page, state),
      );
    },
  };
}

/** @param {State} state @param {number} seat */
const isOwnCompanion = ({ you }, seat) => seat !== you.seat && you.seats.includes(seat);

/**
 * @param {State} state
 * @param {number} seat
 * @param {import("../../../shared/dom.js").Child} controls
 */
export function playerRow({ seats, you, sheet, phase }, seat, controls) {
  const { name, bot, program, host, away, stand_in, unnamed, shares_with } = seats[seat];
  const start = phase === "lobby" && sheet.start[seat];
  const tags = [
    you.seats.includes(seat) && (you.seats.length > 1 ? t("on this device") : t("you")),
    shares_with !== null &&
      !you.seats.includes(seat) &&
      t("shares a device with {name}", { name: seats[shares_with].name }),
    host && !unnamed && t("host"),
    bot && botName(bot),
    program && t("guest bot"),
    away && t("away"),
    stand_in && t("a bot stands in"),
    start && t("starts on {total}", { total: start }),
  ];
  return h(
    "li",
    {},
    avatar(name, seat, bot !== null || program),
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
  const { name } = seats[seat];
  /**
   * @param {"up" | "down"} way
   * @param {string} label
   * @param {number} to
   */
  const mover = (way, label, to) => {
    const order = seats.map((_, place) => (place === seat ? to : place === to ? seat : place));
    return iconButton(way, label, () => page.send({ type: "arrange", order }), {
      "aria-disabled": !(to in seats),
    });
  };
  return (
    seats.length > 1 && [
      seat !== you.seat && !seats[seat].owner && removeButton(page, state, seat),
      mover("up", t("Move {name} up", { name }), seat - 1),
      mover("down", t("Move {name} down", { name }), seat + 1),
    ]
  );
}

/**
 * @param {TablePage} page
 * @param {State} state
 * @param {number} seat
 */
export function removeButton(page, { seats, phase }, seat) {
  const { name, bot, shares_with } = seats[seat];
  const sharers = seats.filter((other) => other.shares_with === seat).map((other) => other.name);
  const question = {
    title: t("Remove {name}?", { name }),
    text: [
      phase === "lobby"
        ? t("They cannot come back to this table.")
        : shares_with === null
          ? t("A bot takes the seat. They cannot come back to this table.")
          : t("A bot takes the seat."),
      sharers.length > 0 && [
        " ",
        t("Whoever shares their device goes too: {names}.", { names: listed(sharers) }),
      ],
    ],
    yes: t("Remove"),
    danger: true,
  };
  return iconButton("close", tc("a player", "Remove {name}", { name }), async () => {
    const easilyUndone = bot || (shares_with !== null && phase === "lobby");
    if (easilyUndone || (await confirmDialog(question)))
      await page.send({ type: "remove", seat, name });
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
        ? t("Chance picks who deals first.")
        : t("{name} deals first.", { name: seats[table.first_dealer].name });
    return h("p", { class: "small muted" }, words);
  }
  /** @type {[number | null, string][]} */
  const players = seats.map(({ name }, seat) => [seat, name]);
  return field(
    t("First dealer"),
    dropDown([[null, t("Leave it to chance")], ...players], table.first_dealer, (seat) =>
      page.send({ type: "configure", first_dealer: seat }),
    ),
  );
}
