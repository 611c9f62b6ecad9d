// What a scorer does now and then: names, rules, files, moving online, and ending the game.

import { h, icon } from "../../shared/dom.js";
import { asFailure, ask, orComplain } from "../../shared/widgets/ask.js";
import { avatar } from "../../shared/widgets/avatar.js";
import { button, field } from "../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../shared/widgets/dialog.js";
import { HERE } from "./kept.js";
import { lastRound } from "./unsent.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Pad } from "./types.js" */

/** @param {Connection} connection */
export function openMenu(connection) {
  const { over, rounds } = connection.pad;

  /** @type {(picture: string, label: string, action: (connection: Connection) => unknown) => Child} */
  const item = (picture, label, action) =>
    button([icon(picture), label], () => {
      dialog.close();
      return action(connection);
    });
  /** @type {(picture: string, label: string, href: string) => Child} */
  const link = (picture, label, href) => h("a", { class: "button", href }, icon(picture), label);

  const dialog = openDialog(
    "Scorepad",
    h(
      "div",
      { class: "pad-menu" },
      !over && item("sort", "Change dealer", changeDealer),
      item("pencil", "Change names", rename),
      item("book", "Change rules", changeRules),
      link("phone", "Change device", `/device?next=${HERE}`),
      link("download", "Export CSV", `${HERE}/scores.csv`),
      link("download", "Export xlsx", `${HERE}/scores.xlsx`),
      !over && item("people", "Carry on online", moveOnline),
      !over && rounds.length > 0 && item("flag", "Finish early", finish),
      link("chart", "Standings", "/standings"),
      item("trash", "Delete", discard),
    ),
  );
}

/** @param {Pad} pad */
export function playAgain({ names, rules, dealer }) {
  return orComplain(async () => {
    const body = { names, rules: rules.changes, dealer };
    location.assign((await ask("/scorepad", { body })).link);
  });
}

/**
 * @param {string} title
 * @param {Child} words
 * @param {string[]} names
 * @param {(seat: number) => unknown} action
 */
function choosePlayer(title, words, names, action) {
  const players = names.map((name, seat) =>
    button([avatar(name, seat), h("bdi", {}, name)], () => action(seat)),
  );
  return openDialog(title, h("p", {}, words), h("div", { class: "who" }, players));
}

/** @param {Connection} connection */
function changeDealer(connection) {
  const words = "The deal passes on from them after this round.";
  const dialog = choosePlayer("Who deals?", words, connection.pad.names, (dealer) => {
    const { pad } = connection;
    connection.send({ type: "deal", after: lastRound(pad), dealer, wild: pad.wild });
    dialog.close();
  });
}

/** @param {Connection} connection */
function moveOnline(connection) {
  const words =
    "This opens an online table with these rules. Everyone who joins under their name here starts from their total.";
  choosePlayer("Which player are you?", words, connection.pad.names, (seat) =>
    orComplain(async () => {
      connection.requireAllSent();
      location.assign((await ask(`${HERE}/table`, { body: { seat } })).link);
    }),
  );
}

/**
 * A form that stays open, with the reason, until the server has taken it.
 * @param {string} title
 * @param {Child} content
 * @param {() => Promise<unknown>} action
 */
function formDialog(title, content, action) {
  const trouble = h("p", { class: "notice notice-error", role: "alert", hidden: true });
  const save = h("button", { class: "button button-primary" }, "Save");
  const form = h("form", { class: "stack" }, content, trouble, save);
  const dialog = openDialog(title, form);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    save.disabled = true;
    try {
      await action();
      dialog.close();
    } catch (error) {
      trouble.textContent = asFailure(error).message;
      trouble.hidden = save.disabled = false;
    }
  });
}

/** @param {Connection} connection */
function rename(connection) {
  const inputs = connection.pad.names.map((value) => h("input", { value, autocomplete: "off" }));
  formDialog(
    "Names",
    inputs.map((input, seat) => field(`Player ${seat + 1}`, input)),
    () => connection.request({ type: "rename", names: inputs.map((input) => input.value) }),
  );
}

/** @param {Connection} connection */
async function changeRules(connection) {
  const { names, rules } = connection.pad;
  const { rulesPicker } = await import("../rules/editor/picker.js");
  const picker = rulesPicker({ rules: rules.changes, players: () => names.length });
  const note = "They hold for the whole game, so rounds entered as cards are added up again.";
  formDialog("Rules", [picker.element, h("p", { class: "small muted" }, note)], () =>
    connection.request({ type: "rules", rules: picker.value() }),
  );
}

/** @param {Connection} connection */
async function finish(connection) {
  const sure = await confirmDialog({
    title: "Finish on these totals?",
    text: "The highest total wins. To carry on another day, just close the page: it is saved.",
    yes: "Finish",
  });
  if (sure) connection.send({ type: "finish" });
}

/** @param {Connection} connection */
async function discard(connection) {
  const sure = await confirmDialog({
    title: "Delete this scorepad?",
    text: "It leaves your standings, and its read-only link stops working. This cannot be undone.",
    yes: "Delete",
    danger: true,
  });
  if (sure) await orComplain(() => connection.discard());
}
