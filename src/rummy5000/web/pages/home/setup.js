// The set-up page. It opens as it was left, so that a usual game is one tap away.

import { find } from "../../shared/dom.js";
import { lastName, setting } from "../../shared/settings.js";
import { asFailure, ask } from "../../shared/widgets/ask.js";
import { rulesInAddress, rulesPicker } from "../rules/editor/picker.js";

const lastSetup = setting("setup", { levels: ["medium", "medium"], calls: "relaxed", rules: {} });

const form = /** @type {HTMLFormElement} */ (find("#setup"));
const levels = [...find(".bots").querySelectorAll("select")];
const dealer = /** @type {HTMLSelectElement} */ (find("#dealer"));
const botDealers = [...dealer.options].filter(({ value }) => Number(value) > 0);
const problem = find("#problem");
const lastRulesName = setting("rulesName", "");
const lastDealer = setting("dealer", "");
const [count, calls] = ["bots", "calls"].map(
  (field) => /** @type {RadioNodeList} */ (form.elements.namedItem(field)),
);

function showBots() {
  for (const [index, level] of levels.entries()) {
    level.disabled = index >= Number(count.value);
    level.closest("li")?.toggleAttribute("hidden", level.disabled);
  }
  // Safari shows an option even when it is hidden.
  const chosen = dealer.value;
  for (const option of botDealers) option.remove();
  dealer.append(...botDealers.slice(0, Number(count.value)));
  dealer.value = Number(chosen) > Number(count.value) ? "" : chosen;
}

const last = lastSetup.get();
count.value = String(last.levels.length);
calls.value = last.calls;
dealer.value = lastDealer.get();
for (const [index, level] of last.levels.entries()) levels[index].value = level;
showBots();

const picker = rulesPicker({
  // Rules in the address, as from "Play with these rules", come before those of the last game.
  ...(rulesInAddress() ?? { rules: last.rules, name: lastRulesName.get() }),
  players: () => Number(count.value) + 1,
});
find("#rules").append(picker.element);

find(".segmented").addEventListener("change", () => {
  showBots();
  picker.check();
});

let sending = false;

// Sent from here, so that a refusal is shown beside the form and nothing has to be chosen again.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  try {
    const table = await ask("/new", { body: new FormData(form), as: "address" });
    remember();
    location.assign(table);
  } catch (error) {
    sending = false;
    problem.textContent = asFailure(error).message;
    problem.hidden = false;
  }
});
form.addEventListener("input", () => problem.toggleAttribute("hidden", true));
addEventListener("pageshow", () => {
  sending = false;
});

function remember() {
  lastDealer.set(dealer.value);
  lastRulesName.set(picker.name());
  const name = /** @type {HTMLInputElement} */ (find("#name")).value.trim();
  if (name) lastName.set(name);
  lastSetup.set({
    levels: levels.filter((level) => !level.disabled).map((level) => level.value),
    calls: calls.value,
    rules: picker.value(),
  });
}
