// The set-up page. It opens as it was left, so that a usual game is one tap away.

import { find, h } from "../../shared/dom.js";
import { lastName, setting } from "../../shared/settings.js";
import { ask, orComplain } from "../../shared/widgets/ask.js";
import { onSubmit } from "../../shared/widgets/controls.js";
import { t } from "../../shared/words.js";
import { rulesInAddress, rulesPicker } from "../rules/editor/picker.js";
import { lastDealer, lastRulesName, lastSetup } from "./last-setup.js";
import { peopleList } from "./people.js";

const lastSharers = setting("sharers", { people: [""], bots: 0 });
/** The first page's "Pass and play" leads here. */
const passAndPlay = new URLSearchParams(location.search).has("people");

const form = /** @type {HTMLFormElement} */ (find("#setup"));
const levels = [...find("#levels").querySelectorAll("select")];
const dealer = /** @type {HTMLSelectElement} */ (find("#dealer"));
const anyTableDealers = [...dealer.options];
const problem = find("#problem");
const [count, calls] = ["bots", "calls"].map(
  (field) => /** @type {RadioNodeList} */ (form.elements.namedItem(field)),
);

/** Offers as many bots as the people leave room for, and each seat as a dealer. */
function showSeats() {
  const others = people().length;
  const [least, most] = [others > 0 ? 0 : 1, levels.length - others];
  count.value = String(Math.min(Math.max(Number(count.value), least), most));
  for (const [bots, choice] of find("#bot-count").querySelectorAll("input").entries()) {
    choice.disabled = bots < least || bots > most;
    choice.closest("label")?.toggleAttribute("hidden", choice.disabled);
  }
  find("#bot-count").hidden = most === 0;
  find("#levels").hidden = count.value === "0";
  for (const [index, level] of levels.entries()) {
    level.disabled = index >= Number(count.value);
    const row = /** @type {HTMLElement} */ (level.closest("li"));
    row.hidden = level.disabled;
    find(".avatar", row).className = `avatar seat-${others + index + 1}`;
  }

  const chosen = dealer.value;
  const names = [
    ...people().map((name, index) => name.trim() || t("Player {number}", { number: index + 2 })),
    ...levels.slice(0, Number(count.value)).map((_, bot) => t("Bot {number}", { number: bot + 1 })),
  ];
  const seats = names.map((name, index) => h("option", { value: index + 1 }, name));
  dealer.replaceChildren(...anyTableDealers, ...seats);
  dealer.value = Number(chosen) > seats.length ? "" : chosen;

  // People who take turns to hold a device cannot race.
  find("#race").hidden = others > 0;
  if (others > 0 && calls.value === "race") calls.value = "relaxed";
}

function onSeatsChange() {
  showSeats();
  picker.check();
}

const last = lastSetup.get();
const people = peopleList(passAndPlay ? lastSharers.get().people : [], onSeatsChange);
count.value = String(passAndPlay ? lastSharers.get().bots : last.levels.length || count.value);
calls.value = last.calls;
for (const [index, level] of last.levels.entries()) levels[index].value = level;
showSeats();
dealer.value = lastDealer.get();
dealer.selectedIndex = Math.max(dealer.selectedIndex, 0);
if (passAndPlay) find("h1").textContent = t("Pass and play");

const picker = rulesPicker({
  // Rules in the address, as from "Play with these rules", come before those of the last game.
  ...(rulesInAddress() ?? { rules: last.rules, name: lastRulesName.get() }),
  players: () => 1 + people().length + Number(count.value),
});
find("#rules").append(picker.element);

find("#bot-count").addEventListener("change", onSeatsChange);
find("#people").addEventListener("input", showSeats);

// Sent from here, so that a refusal is shown beside the form and nothing has to be chosen again.
onSubmit(form, () => orComplain(deal, problem));
form.addEventListener("input", () => problem.toggleAttribute("hidden", true));

async function deal() {
  const table = await ask("/new", { body: new FormData(form), as: "address" });
  lastDealer.set(dealer.value);
  lastRulesName.set(picker.name());
  const name = /** @type {HTMLInputElement} */ (find("#name")).value.trim();
  if (name) lastName.set(name);
  const sharing = people().length > 0;
  if (sharing) lastSharers.set({ people: people(), bots: Number(count.value) });
  const chosen = levels.filter((level) => !level.disabled).map((level) => level.value);
  lastSetup.set({
    levels: sharing ? last.levels : chosen,
    calls: calls.value,
    rules: picker.value(),
  });
  location.assign(table);
}
