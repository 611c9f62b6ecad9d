// "Play now" and "Play five rounds" deal the last set-up.

import { LEVELS } from "../../shared/bot-levels.js";
import { fill, find, h } from "../../shared/dom.js";
import { onSite } from "../../shared/edition.js";
import { listed, t, tn } from "../../shared/words.js";
import { lastDealer, lastRulesName, lastSetup } from "./last-setup.js";

const [long, short] = ["#long-game", "#short-game"].map(
  (id) => /** @type {HTMLFormElement} */ (find(id)),
);
const usualBots = new FormData(short).getAll("bot").map(String);
const ROUNDS = 5;
const MOST_NAMED = 2;

function bots() {
  const chosen = lastSetup.get().levels.filter((level) => level in LEVELS);
  return chosen.length > 0 ? chosen : usualBots;
}

function showSetup() {
  const { levels, calls, rules } = lastSetup.get();
  if (levels.length === 0 && Object.keys(rules).length === 0) return;
  // The long game stays on offer, even if the last one was short.
  const { rounds, ...unlimited } = rules;
  const longRules = rounds === ROUNDS ? unlimited : rules;
  setUp(long, longRules, calls);
  setUp(short, { ...rules, rounds: ROUNDS }, calls);
  find("#alone").textContent = caption(longRules);
}

/** All that sets the game apart. @param {Record<string, any>} rules */
function caption({ target, rounds, ...others }) {
  const seated = bots();
  return [
    seated.length > MOST_NAMED
      ? tn("{count} bot", "{count} bots", seated.length)
      : listed(seated.map((level) => LEVELS[level])),
    target && t("To {target}", { target }),
    rounds && tn("{count} round", "{count} rounds", rounds),
    Object.keys(others).length > 0 && t("House rules"),
  ]
    .filter(Boolean)
    .join(" · ");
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

// Also when the browser's Back button brings the page out of its cache.
addEventListener("pageshow", showSetup);
for (const each of [lastSetup, lastDealer]) each.watch(showSetup);
showSetup();
