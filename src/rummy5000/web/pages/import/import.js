// The page that shows how a score sheet was read, lets that be corrected, and then saves it.

import { changed, find, h, showNotice } from "../../shared/dom.js";
import { onSite } from "../../shared/edition.js";
import { once } from "../../shared/once.js";
import { asFailure, ask } from "../../shared/widgets/ask.js";
import { button, refill } from "../../shared/widgets/controls.js";
import { t } from "../../shared/words.js";
import { rulesPicker } from "../rules/editor/picker.js";

/** Longer than the server gives itself to read a sheet. */
const patience = 90_000;

const input = /** @type {HTMLInputElement} */ (find("#sheet"));

/**
 * All that decides a reading.
 * @typedef {object} Upload
 * @property {File} file
 * @property {string} worksheet
 * @property {Record<string, string>} choices
 * @property {boolean} ownRules Whether an export's own rules still hold.
 */

/** @type {Upload | undefined} */
let upload;
/** The server's preview.html, which has a template for each game. @type {Document} */
let preview;
let shownGame = 0;
let requests = 0;
/** A change has been sent whose scores are not on the page yet, so they may not be saved. */
let unseen = false;
let saving = false;

const picker = rulesPicker({ onchange: () => read({ ownRules: false }) });

/** @param {Upload} sent */
function formOf({ file, worksheet, choices, ownRules }) {
  const body = new FormData();
  body.set("file", file);
  body.set("worksheet", worksheet);
  body.set("choices", JSON.stringify(choices));
  body.set("rules", JSON.stringify(picker.value()));
  body.set("rules_name", picker.name());
  body.set("own_rules", `${ownRules}`);
  return body;
}

/** @param {Partial<Upload>} [change] */
async function read(change, { sameScores = false } = {}) {
  if (!upload) return;
  const request = ++requests;
  const { file, ownRules } = Object.assign(upload, change);
  unseen ||= !sameScores;
  find("#reading").textContent = t("Reading {file}…", { file: file.name });
  find("#preview").setAttribute("aria-busy", `${unseen}`);
  try {
    const body = formOf(upload);
    const html = await ask("/scorepad/import/preview", { body, patience, as: "text" });
    if (request !== requests) return;
    preview = new DOMParser().parseFromString(html, "text/html");
    unseen = false;
    const [rules, name] = JSON.parse(find("#parts", preview).dataset.rules ?? "[]");
    if (rules && ownRules) picker.show(rules, name);
    find("#rules").hidden = !rules;
    draw();
  } catch (error) {
    if (request !== requests) return;
    const again = button(t("Try again"), read);
    complain(h("div", { class: "row spread" }, asFailure(error).message, again));
  }
  find("#reading").textContent = file.name;
  find("#preview").setAttribute("aria-busy", `${unseen}`);
}

function draw() {
  const games = preview.querySelectorAll("template");
  if (shownGame >= games.length) shownGame = 0;
  const game = games[shownGame]?.content;
  complain(find("#trouble", preview).textContent);
  find("#preview").hidden = !game;
  find("#welcome").hidden = Boolean(game);
  find("#choose").classList.toggle("button-primary", !game);
  for (const part of [find("#parts", preview), ...(game?.children ?? [])]) {
    // A part that reads as before stays, so that no tap is lost. Lists drop what was picked in vain.
    const place = find(`#${part.id}`);
    if (!changed(place, part.innerHTML, part.hasAttribute("data-afresh") && requests)) continue;
    refill(place, ...document.importNode(part, true).childNodes);
    place.hidden = !part.innerHTML.trim();
  }
  const list = document.querySelector("#game");
  if (list instanceof HTMLSelectElement) list.selectedIndex = shownGame;
}

/** @param {HTMLButtonElement | HTMLInputElement | HTMLSelectElement} control */
function choose({ name, value, tagName }) {
  // Turning the sheet changes what every row and column can be.
  const kept = name === "names" ? {} : upload?.choices;
  read({ choices: { ...kept, [name]: value } }, { sameScores: tagName === "INPUT" });
}

/** @param {string[]} games By number. */
async function save(games) {
  if (!upload || unseen || saving) return;
  saving = true;
  const body = formOf(upload);
  for (const game of games) body.append("games", game);
  try {
    const { links } = await ask(once("/scorepad/import"), { body, patience });
    location.assign(onSite(links.length > 1 ? "/history" : links[0]));
  } catch (error) {
    saving = false;
    complain(asFailure(error).message);
  }
}

/** @param {string | HTMLElement | null} what */
const complain = (what) => showNotice(find("#trouble"), what);

async function readChosen() {
  const chosen = input.files?.[0];
  if (!chosen) return;
  // One byte past the limit is enough for the server to refuse it in its own words. It is a copy,
  // so that what is saved is what was shown, even if the file changes meanwhile.
  const bytes = await chosen.slice(0, Number(input.dataset.mostBytes) + 1).arrayBuffer();
  input.value = ""; // so that the same file, once mended, can be chosen again
  shownGame = 0;
  upload = { file: new File([bytes], chosen.name), worksheet: "", choices: {}, ownRules: true };
  read();
}

input.addEventListener("change", readChosen);
find("#parts").addEventListener("change", ({ target }) => {
  const { id, value, selectedIndex } = /** @type {HTMLSelectElement} */ (target);
  shownGame = id === "game" ? selectedIndex : 0;
  if (id === "game") draw();
  else read({ worksheet: value, choices: {} });
});
find("#preview").addEventListener("change", ({ target }) =>
  choose(/** @type {HTMLInputElement | HTMLSelectElement} */ (target)),
);
find("#preview").addEventListener("click", ({ target }) => {
  const pressed = /** @type {Element} */ (target).closest("button");
  if (pressed?.dataset.save) save(pressed.dataset.save.split(" "));
  else if (pressed) choose(pressed);
});
addEventListener("pageshow", ({ persisted }) => {
  saving = false;
  if (persisted) read(); // it may have been saved since
});

find("#picker").append(picker.element);
readChosen(); // on a slow line, a file can be chosen before this script arrives
