// The page that starts a scorepad: from names, or from a score sheet.

import { fill, find, h } from "../../../shared/dom.js";
import { setting } from "../../../shared/settings.js";
import { asFailure, ask } from "../../../shared/widgets/ask.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { button, iconButton } from "../../../shared/widgets/controls.js";
import { rulesPicker } from "../../rules/editor/picker.js";

/** Longer than the server gives itself to read a sheet. */
const IMPORT_MS = 90_000;

const form = find("#start");
const list = find(".names");
const add = find("#add-player");
const dealer = /** @type {HTMLSelectElement} */ (find("#dealer"));
const file = /** @type {HTMLInputElement} */ (find("#sheet"));
/** @type {{ fewest: number, most: number, name: number, bytes: number }} */
const limits = JSON.parse(form.dataset.limits ?? "");

// The page opens as it was left, since the same people usually play again.
const lastNames = setting("scorepad.names", ["", ""]);
const lastRules = setting("scorepad.rules", {});
const names = [...lastNames.get()];
const named = () => names.filter((name) => name.trim());

const picker = rulesPicker({
  rules: new URLSearchParams(location.search).has("rules") ? undefined : lastRules.get(),
  players: () => Math.max(limits.fewest, named().length),
  onchange: lastRules.set,
});

/** @param {number} [focused] */
function drawNames(focused) {
  fill(list, names.map(nameRow));
  add.hidden = names.length >= limits.most;
  if (focused !== undefined) list.querySelectorAll("input")[focused].focus();
  changed();
}

/** @type {(name: string, seat: number) => HTMLElement} */
function nameRow(name, seat) {
  const face = h("span", {}, avatar(name || `${seat + 1}`, seat));
  const input = h("input", {
    value: name,
    maxlength: limits.name,
    placeholder: `Player ${seat + 1}`,
    "aria-label": `Player ${seat + 1}`,
    autocapitalize: "words",
    enterkeyhint: "next",
    spellcheck: "false",
  });
  input.addEventListener("input", () => {
    names[seat] = input.value;
    fill(face, avatar(input.value || `${seat + 1}`, seat));
    changed();
  });
  input.addEventListener("change", picker.check);
  input.addEventListener("keydown", (event) => {
    // Enter moves on to the next name, and starts the game only from an empty or an eighth one.
    if (event.key !== "Enter" || !input.value.trim() || seat + 1 === limits.most) return;
    event.preventDefault();
    if (seat + 1 === names.length) names.push("");
    drawNames(seat + 1);
  });
  const remove = () => {
    names.splice(seat, 1);
    drawNames();
    picker.check();
    add.focus();
  };
  const removable = names.length > limits.fewest;
  return h(
    "li",
    {},
    face,
    input,
    removable && iconButton("close", `Remove player ${seat + 1}`, remove),
  );
}

function changed() {
  lastNames.set(names);
  const chosen = dealer.value;
  const options = named().map((name) =>
    h("option", { value: name, selected: name === chosen }, name),
  );
  fill(dealer, h("option", { value: "" }, "Choose at random"), options);
}

/**
 * Go to the scorepad that the server makes, or show why it made none.
 * @param {HTMLElement} trouble
 * @param {() => Promise<{ link: string }>} make
 */
async function open(trouble, make) {
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  trouble.hidden = true;
  try {
    location.assign((await make()).link);
  } catch (error) {
    const { message, answer } = asFailure(error);
    /** @type {string[]} */
    const worksheets = answer.worksheets ?? [];
    const choices = worksheets.map((title) => button(title, () => importSheet(title)));
    fill(trouble, h("p", {}, message), choices.length > 0 && h("div", { class: "row" }, choices));
    trouble.hidden = false;
    trouble.scrollIntoView({ block: "nearest" });
    form.ariaBusy = "false";
  }
}

/** @type {File | undefined} */
let chosenSheet;

/** @param {string} [worksheet] */
async function importSheet(worksheet) {
  if (!chosenSheet) return;
  const body = new FormData();
  // One byte past the limit is enough for the server to refuse it in its own words.
  body.set("file", chosenSheet.slice(0, limits.bytes + 1), chosenSheet.name);
  body.set("rules", JSON.stringify(picker.value()));
  if (worksheet) body.set("worksheet", worksheet);
  const reading = find("#reading");
  reading.textContent = `Reading ${chosenSheet.name}…`;
  await open(find("#import-trouble"), () => ask("/scorepad/import", { body, patience: IMPORT_MS }));
  reading.textContent = "";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const first = dealer.selectedIndex ? dealer.selectedIndex - 1 : null;
  const body = { names: named(), rules: picker.value(), dealer: first };
  open(find("#start-trouble"), () => ask("/scorepad", { body }));
});
add.addEventListener("click", () => drawNames(names.push("") - 1));
file.addEventListener("change", () => {
  chosenSheet = file.files?.[0];
  file.value = ""; // so that the same file, once mended, can be chosen again
  importSheet();
});
addEventListener("pageshow", () => form.removeAttribute("aria-busy"));

find("#rules").append(picker.element);
drawNames();
