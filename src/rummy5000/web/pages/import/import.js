// The page that shows how a score sheet was read, lets that be corrected, and then saves it.

import { fill, find, h } from "../../shared/dom.js";
import { onSite } from "../../shared/edition.js";
import { once } from "../../shared/once.js";
import { asFailure, ask } from "../../shared/widgets/ask.js";
import { button, dropDown, field, redrawer } from "../../shared/widgets/controls.js";
import { listed, t } from "../../shared/words.js";
import { rulesPicker } from "../rules/editor/picker.js";
import { doubts, isSettled, outcome, scoreTable } from "./result.js";
import { sheetSettings, sheetTable } from "./sheet.js";

/** @import { Choose, Game, Preview } from "./types.js" */

/** Longer than the server gives itself to read a sheet. */
const PATIENCE_MS = 90_000;

const input = /** @type {HTMLInputElement} */ (find("#sheet"));
const [drawParts, drawDoubts, drawResult, drawActions, drawCells, drawSettings] = [
  "#parts",
  "#doubts",
  "#result",
  "#actions",
  "#cells",
  "#settings",
].map((id) => redrawer(find(id)));

/**
 * All that decides a reading.
 * @typedef {object} Upload
 * @property {File} file
 * @property {string | null} worksheet
 * @property {Record<string, string>} choices
 * @property {boolean} ownRules Whether an export's own rules still hold.
 */

/** @type {Upload | undefined} */
let upload;
/** @type {Preview | undefined} */
let preview;
let shownGame = 1;
let requests = 0;
/** A change has been sent whose scores are not on the page yet, so they may not be saved. */
let unseen = false;
let saving = false;

const picker = rulesPicker({
  onchange: () => upload && read({ ...upload, ownRules: false }),
});

/** @param {Upload} sent */
function formOf({ file, worksheet, choices, ownRules }) {
  const body = new FormData();
  body.set("file", file);
  body.set("choices", JSON.stringify(choices));
  body.set("rules", JSON.stringify(picker.value()));
  body.set("rules_name", picker.name());
  body.set("own_rules", `${ownRules}`);
  if (worksheet) body.set("worksheet", worksheet);
  return body;
}

/**
 * @param {Upload} sent
 * @param {{ sameScores?: boolean }} [options]
 */
async function read(sent, { sameScores = false } = {}) {
  const request = ++requests;
  upload = sent;
  unseen ||= !sameScores;
  find("#reading").textContent = t("Reading {file}…", { file: sent.file.name });
  find("#preview").setAttribute("aria-busy", `${unseen}`);
  try {
    const body = formOf(sent);
    const answer = await ask("/scorepad/import/preview", { body, patience: PATIENCE_MS });
    if (request !== requests) return;
    preview = /** @type {Preview} */ (answer);
    upload = { ...sent, worksheet: preview.worksheet };
    unseen = false;
    if (preview.rules && sent.ownRules) picker.show(preview.rules.changes, preview.rules.name);
    draw(preview);
  } catch (error) {
    if (request !== requests) return;
    const again = button(t("Try again"), () => read(sent));
    complain(h("div", { class: "row spread" }, asFailure(error).message, again));
  }
  find("#reading").textContent = sent.file.name;
  find("#preview").setAttribute("aria-busy", `${unseen}`);
}

/** @type {Choose} */
function choose(choice, value) {
  if (!upload) return;
  // Turning the sheet changes what every row and column can be.
  const kept = choice === "names" ? {} : upload.choices;
  return read({ ...upload, choices: { ...kept, [choice]: value } });
}

/** @type {Choose} */
function rename(choice, name) {
  if (!upload) return;
  return read({ ...upload, choices: { ...upload.choices, [choice]: name } }, { sameScores: true });
}

/** @param {Game[]} games */
async function save(games) {
  if (!upload || unseen || saving) return;
  saving = true;
  const body = formOf(upload);
  for (const game of games) body.append("games", `${game.number}`);
  try {
    const { links } = await ask(once("/scorepad/import"), { body, patience: PATIENCE_MS });
    location.assign(onSite(links.length > 1 ? "/history" : links[0]));
  } catch (error) {
    saving = false;
    complain(asFailure(error).message);
  }
}

/** @param {string | HTMLElement | null} what */
function complain(what) {
  const trouble = find("#trouble");
  fill(trouble, what);
  trouble.hidden = !what;
  if (what) trouble.scrollIntoView({ block: "nearest" });
}

/** @param {Preview} shown */
function draw(shown) {
  const game = shown.games[shownGame - 1] ?? shown.games[0];
  complain(shown.fault);
  find("#preview").hidden = !game;
  find("#rules").hidden = !game && !shown.rules;
  find("#welcome").hidden = Boolean(game);
  find("#choose").classList.toggle("button-primary", !game);
  const labels = shown.games.map(gameLabel);
  drawParts([shown.worksheets, shown.worksheet, labels, game?.number], () => parts(shown, game));
  if (!game) return;
  const { number, columns, rows, players, result, question } = game;
  find("#outcome").textContent = outcome(game);
  drawDoubts([number, question, game.fault, game.queries, result?.same_as], () =>
    doubts(game, choose),
  );
  drawResult([players, result, question, game.running], () => scoreTable(game, rename));
  const states = shown.games.map((each) => [isSettled(each), each.result?.same_as]);
  drawActions([number, states], () => actions(shown.games, game));
  drawCells([columns, rows, requests], () => sheetTable(game, choose));
  drawSettings([number, game.names_at, game.running, requests], () => sheetSettings(game, choose));
}

/** @param {Game} game */
function gameLabel(game) {
  const values = { number: game.number, names: listed(game.players.map(({ name }) => name)) };
  return isSettled(game)
    ? t("Game {number}: {names}", values)
    : t("Game {number}, to be checked: {names}", values);
}

/**
 * @param {Preview} shown
 * @param {Game} [game]
 */
function parts(shown, game) {
  const { worksheets, games } = shown;
  const worksheet = dropDown(
    worksheets.map((title) => [title, title]),
    shown.worksheet,
    (title) => {
      shownGame = 1;
      if (upload) read({ ...upload, worksheet: title, choices: {} });
    },
  );
  const which = dropDown(
    games.map((each) => [each.number, gameLabel(each)]),
    game?.number,
    (number) => {
      shownGame = number ?? 1;
      if (preview) draw(preview);
    },
  );
  return [
    worksheets.length > 1 && field(t("Worksheet"), worksheet),
    games.length > 1 && field(t("This sheet has {count} games", { count: games.length }), which),
  ];
}

/**
 * @param {Game[]} games
 * @param {Game} game
 */
function actions(games, game) {
  const isKnown = Boolean(game.result?.same_as);
  const fresh = games.filter((each) => !each.result?.same_as);
  const count = fresh.length;
  const all =
    count === games.length
      ? t("Save all {count} games", { count })
      : t("Save the {count} new games", { count });
  const isReady = fresh.every(isSettled);
  return [
    isSettled(game) &&
      button(isKnown ? t("Save it a second time") : t("Save this game"), () => save([game]), {
        class: !isKnown && "button-primary",
      }),
    count > 1 && button(all, () => save(fresh), { "aria-disabled": !isReady }),
    count > 1 &&
      !isReady &&
      h("p", { class: "field-hint" }, t("To save them all, first settle each game to be checked.")),
  ];
}

async function readChosen() {
  const chosen = input.files?.[0];
  if (!chosen) return;
  // One byte past the limit is enough for the server to refuse it in its own words. It is a copy,
  // so that what is saved is what was shown, even if the file changes meanwhile.
  const bytes = await chosen.slice(0, Number(input.dataset.mostBytes) + 1).arrayBuffer();
  input.value = ""; // so that the same file, once mended, can be chosen again
  shownGame = 1;
  read({ file: new File([bytes], chosen.name), worksheet: null, choices: {}, ownRules: true });
}

input.addEventListener("change", readChosen);
addEventListener("pageshow", ({ persisted }) => {
  saving = false;
  if (persisted && upload) read(upload); // it may have been saved since
});

find("#picker").append(picker.element);
readChosen(); // on a slow line, a file can be chosen before this script arrives
