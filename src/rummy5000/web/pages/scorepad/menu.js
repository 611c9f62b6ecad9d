// What a scorer does now and then: names, rules, files, moving online, and ending the game.

import { h, icon } from "../../shared/dom.js";
import { onSite, POCKET } from "../../shared/edition.js";
import { once } from "../../shared/once.js";
import { asFailure, ask, orComplain } from "../../shared/widgets/ask.js";
import { avatar } from "../../shared/widgets/avatar.js";
import { button, field } from "../../shared/widgets/controls.js";
import { confirmDialog, openDialog } from "../../shared/widgets/dialog.js";
import { t } from "../../shared/words.js";
import { HERE } from "./saving/remembered.js";
import { lastRound } from "./saving/unsent.js";

/** @import { Child } from "../../shared/dom.js" */
/** @import { Connection } from "./saving/connection.js" */
/** @import { Pad } from "./types.js" */

/** @param {Connection} connection */
export function openMenu(connection) {
  const { over, moved, rounds } = connection.pad;
  const inPlay = !over && !moved;

  /** @type {(picture: string, label: string, action: (connection: Connection) => unknown) => Child} */
  const item = (picture, label, action) =>
    button([icon(picture), label], () => {
      dialog.close();
      return action(connection);
    });
  /** @type {(picture: string, label: string, href: string) => Child} */
  const link = (picture, label, href) =>
    h("a", { class: "button", href, download: picture === "download" }, icon(picture), label);

  const dialog = openDialog(
    t("Scorepad"),
    h(
      "div",
      { class: "pad-menu" },
      inPlay && item("sort", t("Change dealer"), changeDealer),
      !moved && item("pencil", t("Change names"), rename),
      !moved && item("book", t("Change rules"), changeRules),
      !POCKET && link("phone", t("Change device"), `/device?next=${HERE}`),
      link("download", t("Export CSV"), `${HERE}/scores.csv`),
      link("download", t("Export xlsx"), `${HERE}/scores.xlsx`),
      inPlay && !POCKET && item("people", t("Carry on online"), moveOnline),
      inPlay && rounds.length > 0 && item("flag", t("Finish early"), finish),
      link("chart", t("Standings"), "/standings"),
      item("trash", t("Delete"), discard),
    ),
  );
}

/** @param {Pad} pad */
export function playAgain({ names, rules, dealer }) {
  return orComplain(async () => {
    const body = { names, rules: rules.changes, rules_name: rules.name, dealer };
    location.assign(onSite((await ask(once("/scorepad"), { body })).link));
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
  const words = t("The deal passes on from them after this round.");
  const dialog = choosePlayer(t("Who deals?"), words, connection.pad.names, (dealer) => {
    const { pad } = connection;
    connection.send({ type: "deal", after: lastRound(pad), dealer, wild: pad.wild });
    dialog.close();
  });
}

/** @param {Connection} connection */
function moveOnline(connection) {
  const words = t(
    "The game moves to an online table, with these rules and this dealer. Everyone who joins under their name here starts from their total.",
  );
  choosePlayer(t("Which player are you?"), words, connection.pad.names, (seat) =>
    orComplain(async () => {
      await connection.requireSaved();
      location.assign(onSite((await ask(`${HERE}/table`, { body: { seat } })).link));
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
  const save = h("button", { class: "button button-primary" }, t("Save"));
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
    t("Names"),
    inputs.map((input, seat) => field(t("Player {number}", { number: seat + 1 }), input)),
    () => connection.request({ type: "rename", names: inputs.map((input) => input.value) }),
  );
}

/** @param {Connection} connection */
async function changeRules(connection) {
  const { names, rules } = connection.pad;
  const { rulesPicker } = await import("../rules/editor/picker.js");
  const picker = rulesPicker({
    rules: rules.changes,
    name: rules.name,
    players: () => names.length,
  });
  const note = t("They hold for the whole game, so rounds entered as cards are added up again.");
  formDialog(t("Rules"), [picker.element, h("p", { class: "small muted" }, note)], () =>
    connection.request({ type: "rules", rules: picker.value(), name: picker.name() }),
  );
}

/** @param {Connection} connection */
async function finish(connection) {
  const sure = await confirmDialog({
    title: t("Finish on these totals?"),
    text: t("The highest total wins. To carry on another day, just close the page: it is saved."),
    yes: t("Finish"),
  });
  if (sure) connection.send({ type: "finish" });
}

/** @param {Connection} connection */
async function discard(connection) {
  const sure = await confirmDialog({
    title: t("Delete this scorepad?"),
    text: t(
      "It leaves your standings, and its read-only link stops working. This cannot be undone.",
    ),
    yes: t("Delete"),
    danger: true,
  });
  if (sure) await orComplain(() => connection.discard());
}
