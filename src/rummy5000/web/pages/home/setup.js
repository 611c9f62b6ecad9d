// The set-up page. It opens as it was left, so that a usual game is one tap away.

import { find } from "../../shared/dom.js";
import { lastName, setting } from "../../shared/settings.js";
import { rulesPicker } from "../rules/editor/picker.js";

const lastSetup = setting("setup", { levels: ["medium", "medium"], calls: "relaxed", rules: {} });

const form = /** @type {HTMLFormElement} */ (find("#setup"));
const levels = [...find(".bots").querySelectorAll("select")];
const [count, calls] = ["bots", "calls"].map(
  (field) => /** @type {RadioNodeList} */ (form.elements.namedItem(field)),
);

function showBots() {
  for (const [index, level] of levels.entries()) {
    level.disabled = index >= Number(count.value);
    level.closest("li")?.toggleAttribute("hidden", level.disabled);
  }
}

const last = lastSetup.get();
count.value = String(last.levels.length);
calls.value = last.calls;
for (const [index, level] of last.levels.entries()) levels[index].value = level;
showBots();

const picker = rulesPicker({
  // Rules in the address, as from "Play with these rules", come before those of the last game.
  rules: new URLSearchParams(location.search).has("rules") ? undefined : last.rules,
  players: () => Number(count.value) + 1,
});
find("#rules").append(picker.element);

find(".segmented").addEventListener("change", () => {
  showBots();
  picker.check();
});

form.addEventListener("submit", () => {
  const name = /** @type {HTMLInputElement} */ (find("#name")).value.trim();
  if (name) lastName.set(name);
  lastSetup.set({
    levels: levels.filter((level) => !level.disabled).map((level) => level.value),
    calls: calls.value,
    rules: picker.value(),
  });
});
