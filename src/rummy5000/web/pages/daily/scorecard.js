// The player's rounds of a daily deal beside the expert's.

import { sum } from "../../board/cards.js";
import { h } from "../../shared/dom.js";
import { pause } from "../../shared/settled.js";
import { asFailure, ask } from "../../shared/widgets/ask.js";
import { figureRow } from "../../shared/widgets/figures.js";
import { figure, signed, t } from "../../shared/words.js";

/**
 * @typedef {object} Scorecard
 * @property {number[]} you
 * @property {number[]} expert Shorter than `you` while the expert is still playing.
 * @property {string} [trouble] Why there is no news.
 */

const [ASK_AGAIN_MS, AFTER_TROUBLE_MS] = [1000, 5000];

export const isComplete = (/** @type {Scorecard} */ card) =>
  !card.trouble && card.expert.length === card.you.length;

/** @param {number} you @param {number} expert */
export const margin = (you, expert) => (you === expert ? figure(0) : signed(you - expert));

/**
 * Asks until the expert has caught up with the player.
 * @param {string} day
 * @param {(card: Scorecard) => void} show
 * @param {AbortSignal} [until]
 */
export async function followScores(day, show, until) {
  /** @type {Scorecard} */
  let card = { you: [], expert: [] };
  let shown = "";
  for (;;) {
    card = await ask(`/daily/${day}/scores`).catch((error) => ({
      ...card,
      trouble: asFailure(error).message,
    }));
    if (until?.aborted) return;
    if (shown !== JSON.stringify(card)) show(card);
    shown = JSON.stringify(card);
    if (isComplete(card)) return;
    await pause(card.trouble ? AFTER_TROUBLE_MS : ASK_AGAIN_MS);
  }
}

/** @param {Scorecard} card */
export function verdict(card) {
  if (!isComplete(card)) return card.trouble ?? t("The expert is still playing these cards…");
  const points = sum(card.you) - sum(card.expert);
  if (points === 0) return t("You are level with the expert.");
  return points > 0
    ? t("You are {points} ahead of the expert.", { points })
    : t("You are {points} behind the expert.", { points: -points });
}

/** @param {Scorecard} card */
export function scoreTable(card) {
  /** @param {string} title @param {number} you @param {number | undefined} expert */
  const row = (title, you, expert) => {
    const beside = expert === undefined ? ["…", ""] : [figure(expert), margin(you, expert)];
    return figureRow(title, [figure(you), ...beside]);
  };
  const titles = [t("You"), t("Expert"), t("Margin")].map((it) => h("th", { scope: "col" }, it));
  const rounds = card.you.map((you, n) =>
    row(t("Round {number}", { number: n + 1 }), you, card.expert[n]),
  );
  const total = row(t("Total"), sum(card.you), isComplete(card) ? sum(card.expert) : undefined);
  return h(
    "table",
    { class: "data-table figures" },
    h("thead", {}, h("tr", {}, h("td"), titles)),
    h("tbody", {}, rounds),
    h("tfoot", {}, total),
  );
}
