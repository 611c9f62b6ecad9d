// What a scorer does now and then: names, rules, files, moving online, and ending the game.

import { h } from "../../shared/dom.js";
import { onSite, POCKET } from "../../shared/edition.js";
import { once } from "../../shared/once.js";
import { ask, orComplain } from "../../shared/widgets/ask.js";
import { field, linkButton, menuItem } from "../../shared/widgets/controls.js";
import { confirmDialog, formDialog, openDialog } from "../../shared/widgets/dialog.js";
import { t } from "../../shared/words.js";
import { playerButtons } from "./round/cards-form.js";
import { connection } from "./saving/connection.js";
import { HERE } from "./saving/remembered.js";

const DOWNLOAD = { download: true };

export function openMenu() {
  const { over, moved, rounds } = connection.pad;
  const inPlay = !over && !moved;
  const items = [
    inPlay && menuItem("sort", t("Change dealer"), changeDealer),
    !moved && menuItem("pencil", t("Change names"), rename),
    !moved && menuItem("book", t("Change rules"), changeRules),
    !POCKET && linkButton("phone", t("Change device"), `/device?next=${HERE}`),
    linkButton("download", t("Export CSV"), `${HERE}/scores.csv`, DOWNLOAD),
    linkButton("download", t("Export xlsx"), `${HERE}/scores.xlsx`, DOWNLOAD),
    inPlay && !POCKET && menuItem("people", t("Carry on online"), moveOnline),
    inPlay && rounds.length > 0 && menuItem("flag", t("Finish early"), finish),
    linkButton("chart", t("Standings"), "/standings"),
    menuItem("trash", t("Delete"), discard),
  ];
  openDialog(t("Scorepad"), h("div", { class: "menu-links halves tight" }, items));
}

export function playAgain() {
  const { names, rules, dealer } = connection.pad;
  const body = { names, rules: rules.changes, rules_name: rules.name, dealer };
  return orComplain(async () =>
    location.assign(onSite((await ask(once("/scorepad"), { body })).link)),
  );
}

function changeDealer() {
  const words = h("p", {}, t("The deal passes on from them after this round."));
  const players = playerButtons((dealer) => {
    connection.deal({ dealer });
    dialog.close();
  });
  const dialog = openDialog(t("Who deals?"), words, players);
}

function moveOnline() {
  const words = t(
    "The game moves to an online table, with these rules and this dealer. Everyone who joins under their name here starts from their total.",
  );
  const players = playerButtons((seat) =>
    orComplain(async () => {
      await connection.requireSaved();
      location.assign(onSite((await ask(`${HERE}/table`, { body: { seat } })).link));
    }),
  );
  openDialog(t("Which player are you?"), h("p", {}, words), players);
}

function rename() {
  const inputs = connection.pad.names.map((value) => h("input", { value, autocomplete: "off" }));
  const fields = inputs.map((input, seat) =>
    field(t("Player {number}", { number: seat + 1 }), input),
  );
  const send = () =>
    connection.request({ type: "rename", names: inputs.map(({ value }) => value) });
  formDialog({ title: t("Names"), yes: t("Save"), send }, fields);
}

async function changeRules() {
  const { names, rules } = connection.pad;
  const { rulesPicker } = await import("../rules/editor/picker.js");
  const picker = rulesPicker({
    rules: rules.changes,
    name: rules.name,
    players: () => names.length,
  });
  const note = t("They hold for the whole game, so rounds entered as cards are added up again.");
  const send = () =>
    connection.request({ type: "rules", rules: picker.value(), name: picker.name() });
  formDialog(
    { title: t("Rules"), yes: t("Save"), send },
    picker.element,
    h("p", { class: "small muted" }, note),
  );
}

async function finish() {
  const sure = await confirmDialog({
    title: t("Finish on these totals?"),
    text: t("The highest total wins. To carry on another day, just close the page: it is saved."),
    yes: t("Finish"),
  });
  if (sure) connection.send({ type: "finish" });
}

async function discard() {
  const title = t("Delete this scorepad?");
  const text = t(
    "It leaves your standings, and its read-only link stops working. This cannot be undone.",
  );
  const sure = await confirmDialog({ title, text, yes: t("Delete"), danger: true });
  if (sure) await orComplain(() => connection.discard());
}
