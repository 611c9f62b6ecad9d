// The page that starts a scorepad.

import { fill, find, h } from "../../../shared/dom.js";
import { onSite } from "../../../shared/edition.js";
import { once } from "../../../shared/once.js";
import { setting } from "../../../shared/settings.js";
import { ask, orComplain } from "../../../shared/widgets/ask.js";
import { avatar } from "../../../shared/widgets/avatar.js";
import { iconButton, onSubmit } from "../../../shared/widgets/controls.js";
import { t } from "../../../shared/words.js";
import { rulesInAddress, rulesPicker } from "../../rules/editor/picker.js";

const form = find("#start");
const list = find(".names");
const add = find("#add-player");
const dealer = /** @type {HTMLSelectElement} */ (find("#dealer"));
/** @type {{ fewest: number, most: number, name: number }} */
const limits = JSON.parse(form.dataset.limits ?? "");

// The page opens as it was left, since the same people usually play again.
const lastNames = setting("scorepad.names", ["", ""]);
const lastRules = setting("scorepad.rules", {});
const lastRulesName = setting("scorepad.rulesName", "");
const names = [...lastNames.get()];
const named = () => names.filter((name) => name.trim());

const picker = rulesPicker({
  ...(rulesInAddress() ?? { rules: lastRules.get(), name: lastRulesName.get() }),
  players: () => Math.max(limits.fewest, named().length),
  onchange(rules, name) {
    lastRules.set(rules);
    lastRulesName.set(name);
    linkToImport();
  },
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
    placeholder: t("Player {number}", { number: seat + 1 }),
    "aria-label": t("Player {number}", { number: seat + 1 }),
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
  const label = t("Remove player {number}", { number: seat + 1 });
  return h("li", { class: "line" }, face, input, removable && iconButton("close", label, remove));
}

function changed() {
  lastNames.set(names);
  const chosen = dealer.value;
  const options = named().map((name) =>
    h("option", { value: name, selected: name === chosen }, name),
  );
  fill(dealer, h("option", { value: "" }, t("Choose at random")), options);
}

function linkToImport() {
  const query = { rules: JSON.stringify(picker.value()), rules_name: picker.name() };
  find("#import").setAttribute("href", onSite(`/scorepad/import?${new URLSearchParams(query)}`));
}

async function start() {
  const first = dealer.selectedIndex ? dealer.selectedIndex - 1 : null;
  const body = { names: named(), rules: picker.value(), rules_name: picker.name(), dealer: first };
  location.assign(onSite((await ask(once("/scorepad"), { body })).link));
}

onSubmit(form, () => orComplain(start, find("#start-trouble")));
add.addEventListener("click", () => drawNames(names.push("") - 1));

find("#rules").append(picker.element);
drawNames();
linkToImport();
