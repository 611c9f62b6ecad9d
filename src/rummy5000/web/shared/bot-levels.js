import { t } from "./words.js";

/** @type {Record<string, string>} */
export const LEVELS = {
  beginner: t("Beginner"),
  easy: t("Easy"),
  medium: t("Medium"),
  expert: t("Expert"),
};

/** @type {Record<string, string>} */
const BOTS = {
  beginner: t("beginner bot"),
  easy: t("easy bot"),
  medium: t("medium bot"),
  expert: t("expert bot"),
};

/** @param {string} level A game file may name a level that is not ours. */
export const botName = (level) => BOTS[level] ?? t("bot");
