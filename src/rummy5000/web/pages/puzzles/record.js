// The player's rating and streak. Like lesson progress they are a setting, so the server or the
// pocket edition's backup keeps a copy.

import { h } from "../../shared/dom.js";
import { setting } from "../../shared/settings.js";
import { MOST_PUZZLES_SEEN } from "../../shared/settings-backup.js";
import { number, signed, t } from "../../shared/words.js";

const FRESH = {
  rating: 800,
  streak: 0,
  bestStreak: 0,
  tried: 0,
  /** What the latest puzzle did to the rating. */
  change: 0,
  /** The ids of the latest puzzles, the oldest first. */
  seen: /** @type {string[]} */ ([]),
};
const [LOWEST, HIGHEST] = [100, 4000];
/** A rating moves faster over the first few puzzles, to find its level. */
const [SETTLING, EARLY_STEP, STEP] = [10, 100, 40];
/** One puzzle in so many is from the player's own games, if they have one to come back. */
const OWN_EVERY = 4;

export const kept = setting("puzzles", FRESH);

const record = () => ({ ...FRESH, ...kept.get() });

/**
 * Elo's rule, with the puzzle as the opponent. Only the first try at a puzzle counts.
 * @param {{ id: string, rating: number }} puzzle
 * @param {boolean} solved
 */
export function rate(puzzle, solved) {
  const before = record();
  if (hasMet(puzzle.id)) return;
  const expected = 1 / (1 + 10 ** ((puzzle.rating - before.rating) / 400));
  const step = before.tried < SETTLING ? EARLY_STEP : STEP;
  const moved = before.rating + Math.round(step * (Number(solved) - expected));
  const rating = Math.min(Math.max(moved, LOWEST), HIGHEST);
  const streak = solved ? before.streak + 1 : 0;
  kept.set({
    rating,
    streak,
    bestStreak: Math.max(streak, before.bestStreak),
    tried: before.tried + 1,
    change: rating - before.rating,
    seen: [...before.seen, puzzle.id].slice(-MOST_PUZZLES_SEEN),
  });
}

/** @param {string} id */
export const hasMet = (id) => record().seen.includes(id);

/** The items of a `dl.puzzle-record`. @param {boolean} [withChange] */
export function figures(withChange = false) {
  const { rating, change, streak, bestStreak } = record();
  const moved = h("small", { class: "muted" }, ` ${signed(change)}`);
  return [
    h("div", {}, h("dt", {}, t("Your rating")), h("dd", {}, number(rating), withChange && moved)),
    h("div", {}, h("dt", {}, t("Streak")), h("dd", {}, number(streak))),
    h("div", {}, h("dt", {}, t("Best streak")), h("dd", {}, number(bestStreak))),
  ];
}

/**
 * Have a form send what the next puzzle is chosen by, as it stands when the form is sent.
 * @param {HTMLFormElement} form
 */
export function sendRecordWith(form) {
  const [rating, seen, own] = ["rating", "seen", "own"].map((name) =>
    h("input", { type: "hidden", name }),
  );
  form.addEventListener("submit", () => {
    const now = record();
    rating.value = String(now.rating);
    seen.value = now.seen.join(" ");
    own.value = String((now.tried + 1) % OWN_EVERY === 0);
    form.append(rating, seen, own);
  });
  return form;
}
