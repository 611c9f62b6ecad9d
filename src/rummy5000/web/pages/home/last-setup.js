// What was last chosen on the set-up page. It opens that way again, and "Play now" deals it.

import { setting } from "../../shared/settings.js";

export const lastSetup = setting("setup", {
  /** Empty until bots have been chosen for a game alone. */
  levels: /** @type {string[]} */ ([]),
  calls: "relaxed",
  rules: /** @type {Record<string, any>} */ ({}),
});
export const lastRulesName = setting("rulesName", "");
export const lastDealer = setting("dealer", "");
