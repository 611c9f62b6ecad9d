// The lobby's list of players, which the host arranges.

import { botName, LEVELS } from "../../../shared/bot-levels.js";
import { h, icon } from "../../../shared/dom.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { button, dropDown, field, iconButton } from "../../../shared/widgets/controls.js";
import { confirmDialog } from "../../../shared/widgets/dialog.js";
import { capitalised, listed, t, tc, tn } from "../../../shared/words.js";
import { live, send, state, subscribe } from "../page.js";
import { openAddPerson } from "../rename.js";
import { change } from "./options.js";

export const MOST_SEATS = 8;

export function seatPanel() {
  const level = dropDown(Object.entries(LEVELS), "medium");
  const add = button([icon("plus"), t("Add a bot")], () =>
    send({ type: "add_bot", level: level.value }),
  );
  const addBot = h("div", { class: "with-button" }, field(t("Bot level"), level), add);
  const addPerson = button([icon("plus"), t("Add someone on this device")], openAddPerson);
  subscribe(() => {
    const full = state.seats.length >= MOST_SEATS;
    addBot.hidden = full || !state.you.host;
    addPerson.hidden = full || state.you.seat === null;
  });
  const list = h("ol", { class: "plain-list ruled players", "aria-label": t("Seats") });
  const rows = () => state.seats.map((_, seat) => playerRow(seat, seatControls(seat)));
  return [live(list, rows), addBot, addPerson];
}

export function headCount() {
  const { seats, you, watchers } = state;
  const taken = t("{taken} of {most}", { taken: seats.length, most: MOST_SEATS });
  const looking = tn("{count} at the door", "{count} at the door", watchers);
  return watchers && you.seat !== null ? `${taken} · ${looking}` : taken;
}

/** @param {number} seat @param {import("../../../shared/dom.js").Child} controls */
export function playerRow(seat, controls) {
  const { seats, you, sheet, phase } = state;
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
  const facts = h("small", { class: "fine" }, capitalised(tags.filter(Boolean).join(" · ")));
  const words = h("span", { class: "player-words grow" }, h("bdi", {}, name), facts);
  return h("li", { class: "line" }, avatar(name, seat, bot ?? program), words, controls);
}

/** @param {number} seat */
function seatControls(seat) {
  const { seats, you } = state;
  const { name, owner } = seats[seat];
  const removable = seat !== you.seat && (you.host ? !owner : you.seats.includes(seat));
  /** @param {"up" | "down"} way @param {string} label @param {number} to */
  const mover = (way, label, to) => {
    const order = seats.map((_, place) => (place === seat ? to : place === to ? seat : place));
    const look = { "aria-disabled": !(to in seats) };
    return iconButton(way, label, () => send({ type: "arrange", order }), look);
  };
  const movers = [
    mover("up", t("Move {name} up", { name }), seat - 1),
    mover("down", t("Move {name} down", { name }), seat + 1),
  ];
  return [removable && removeButton(seat), you.host && seats.length > 1 && movers];
}

/** @param {number} seat */
export function removeButton(seat) {
  const label = tc("a player", "Remove {name}", { name: state.seats[seat].name });
  return iconButton("close", label, () => remove(seat));
}

/** @param {number} seat */
async function remove(seat) {
  const { seats, phase } = state;
  const { name, bot, shares_with } = seats[seat];
  const sharers = seats.filter((other) => other.shares_with === seat).map((other) => other.name);
  let fate = t("A bot takes the seat.");
  if (shares_with === null) fate = t("A bot takes the seat. They cannot come back to this table.");
  if (phase === "lobby") fate = t("They cannot come back to this table.");
  const names = listed(sharers);
  const text = [
    fate,
    names && [" ", t("Whoever shares their device goes too: {names}.", { names })],
  ];
  const question = { title: t("Remove {name}?", { name }), text, yes: t("Remove"), danger: true };
  const easilyUndone = bot || (shares_with !== null && phase === "lobby");
  if (easilyUndone || (await confirmDialog(question))) await send({ type: "remove", seat, name });
}

export function firstDealer() {
  const { seats, you } = state;
  const dealer = state.table.first_dealer;
  if (!you.host) {
    const words =
      dealer === null
        ? t("Chance picks who deals first.")
        : t("{name} deals first.", { name: seats[dealer].name });
    return h("p", { class: "small muted" }, words);
  }
  /** @type {[number | null, string][]} */
  const players = seats.map(({ name }, seat) => [seat, name]);
  players.unshift([null, t("Leave it to chance")]);
  return field(t("First dealer"), dropDown(players, dealer, change("first_dealer")));
}
