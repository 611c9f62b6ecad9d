// "Play now" and "5 rounds" deal the last set-up, and a winner is offered stronger bots.

import { LEVELS } from "../../shared/bot-levels.js";
import { fill, find, h } from "../../shared/dom.js";
import { onSite } from "../../shared/edition.js";
import { setting } from "../../shared/settings.js";
import { listed, t, tn } from "../../shared/words.js";
import { lastDealer, lastRulesName, lastSetup } from "./last-setup.js";

const [long, short] = ["#long-game", "#short-game"].map(
  (id) => /** @type {HTMLFormElement} */ (find(id)),
);
const usualBots = new FormData(short).getAll("bot").map(String);
const ROUNDS = 5;
const MOST_NAMED = 2;

/** The bots that the player chose to stay with, though they keep beating them. */
const staysWith = setting("staysWith", "");

function bots() {
  const chosen = lastSetup.get().levels.filter((level) => level in LEVELS);
  return chosen.length > 0 ? chosen : usualBots;
}

function showSetup() {
  const { levels, calls, rules } = lastSetup.get();
  if (levels.length === 0 && Object.keys(rules).length === 0) return;
  // The long game stays on offer, even if the last one was short.
  const { rounds, ...unlimited } = rules;
  setUp(long, rounds === ROUNDS ? unlimited : rules, calls);
  setUp(short, { ...rules, rounds: ROUNDS }, calls);
  const seated = bots();
  const against =
    seated.length > MOST_NAMED
      ? tn("{count} bot", "{count} bots", seated.length)
      : listed(seated.map((level) => LEVELS[level]));
  find("#alone").textContent = rules.target
    ? t("{bots}, to {target}", { bots: against, target: rules.target })
    : against;
}

/** @param {HTMLFormElement} form @param {Record<string, any>} rules @param {string} calls */
function setUp(form, rules, calls) {
  const dealer = lastDealer.get();
  const fields = [
    ...bots().map((level) => ["bot", level]),
    ["calls", calls],
    ["rules", JSON.stringify(rules)],
    ["rules_name", rules.rounds === lastSetup.get().rules.rounds ? lastRulesName.get() : ""],
    // It may be a seat of a larger table, at which people shared the device.
    ["dealer", Number(dealer) > bots().length ? "" : dealer],
  ];
  form.action = onSite("/new");
  const inputs = fields.map(([name, value]) => h("input", { type: "hidden", name, value }));
  fill(find(".first-fields", form), inputs);
}

function showSuggestion() {
  const line = document.getElementById("stronger");
  if (!line) return;
  const { beaten = "", stronger = "" } = line.dataset;
  line.hidden = [...bots()].sort().join() !== beaten || staysWith.get() === beaten;
  find("#step-up").onclick = () => {
    lastSetup.set({ ...lastSetup.get(), levels: stronger.split(",") });
    find("button", long).focus();
  };
  find("#stay").onclick = () => staysWith.set(beaten);
}

function show() {
  showSetup();
  showSuggestion();
}

// Also when the browser's Back button brings the page out of its cache.
addEventListener("pageshow", show);
for (const each of [lastSetup, lastDealer, staysWith]) each.watch(show);
show();
