import { t } from "./words.js";

/** @type {Record<string, string>} */
export const LEVELS = {
  beginner: t("Beginner"),
  easy: t("Easy"),
  steady: t("Steady"),
  medium: t("Medium"),
  strong: t("Strong"),
  expert: t("Expert"),
};

/** @type {Record<string, string>} */
const BOTS = {
  beginner: t("beginner bot"),
  easy: t("easy bot"),
  steady: t("steady bot"),
  medium: t("medium bot"),
  strong: t("strong bot"),
  expert: t("expert bot"),
};

/** @param {string} level A game file may name a level that is not ours. */
export const botName = (level) => BOTS[level] ?? t("bot");
