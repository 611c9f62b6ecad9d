// The progress page. The coach goes through the latest game first, and the page fills in as it does.

import { fill, fillOrHide, find, h, icon } from "../../../shared/dom.js";
import { button, linkButton, primaryLink, SMALL } from "../../../shared/widgets/controls.js";
import { number, t, tn } from "../../../shared/words.js";
import { follow } from "../../../transport/stream.js";
import { progressChart } from "./chart.js";

/** @import { PlayedGame } from "./chart.js" */

/**
 * @typedef {object} Habit
 * @property {string} title
 * @property {string | null} theme Of the puzzles that practise it.
 * @property {number} times
 * @property {number} cost
 * @property {string} costliest The address of a review.
 */

/**
 * @typedef {object} Standing
 * @property {{ value: number, margin: number, rounds: number } | null} rating
 * @property {string} next A level.
 * @property {boolean} beat_them_all
 * @property {{ theme: string, title: string } | null} practise
 */

const chart = document.getElementById("chart");
if (chart) start(chart);

/** @param {HTMLElement} chart */
function start(chart) {
  const status = find("main [role=status]");
  /** @type {Record<string, number>} */
  const levels = JSON.parse(chart.dataset.levels ?? "{}");

  /** @param {{ games: PlayedGame[], commonest: Habit | null }} progress */
  const draw = ({ games, commonest }) => {
    if (!games.length) return;
    const lost = games.reduce((sum, game) => sum + game.lost, 0);
    const rounds = games.reduce((sum, game) => sum + game.rounds, 0);
    const over = tn("{count} round", "{count} rounds", rounds);
    fillOrHide(
      chart,
      h("h2", {}, t("How well you played each game")),
      progressChart(games, levels),
      h("p", { class: "small muted" }, perRound({ lost, rounds }), " · ", over),
    );
    fillOrHide(find("#commonest"), commonest && habit(commonest));
    find("#games").hidden = false;
    fill(find("#games ol"), games.map(gameLine).reverse());
  };

  fill(status, t("The coach is going through your games…"));
  follow("/rating", showRating);
  follow("/progress/games", draw, (trouble) => {
    const retry = button(t("Go on"), () => start(chart), SMALL);
    const done = chart.hidden
      ? t("Finish a round, and the coach will start your chart.")
      : t("The review is complete.");
    fill(status, trouble ? [trouble, " ", retry] : done);
    status.classList.toggle("visually-hidden", !trouble && !chart.hidden);
  });
}

/** @param {Standing} standing */
function showRating({ rating }) {
  if (!rating) return;
  const { value, margin, rounds } = rating;
  fill(find("#rating h2"), number(value), h("small", { class: "muted" }, ` ± ${number(margin)}`));
  find("#rated-rounds").textContent = tn(
    "From {count} round.",
    "From your latest {count} rounds.",
    rounds,
  );
}

/** @param {{ lost: number, rounds: number }} played */
function perRound({ lost, rounds }) {
  const points = Math.round(lost / rounds);
  return tn("{count} point given away a round", "{count} points given away a round", points);
}

/** @param {Habit} habit */
function habit({ title, theme, times, cost, costliest }) {
  // Where no theme fits the mistake, the player's own missed turns come nearest.
  const label = [icon("hint"), theme ? t("Puzzles on this") : t("Puzzles from your games")];
  const puzzles = primaryLink(label, `/puzzles?theme=${theme ?? "own"}`);
  const howOften = tn(
    "It happened once, and cost {cost} in all.",
    "It happened {count} times, and cost {cost} in all.",
    times,
    { cost },
  );
  return [
    h("p", { class: "eyebrow" }, t("Your commonest mistake")),
    h("h2", {}, title),
    h("p", {}, howOften),
    h("div", { class: "row" }, puzzles, linkButton("eye", t("See the costliest"), costliest)),
  ];
}

/** @param {PlayedGame} game */
function gameLine(game) {
  const title = h("a", { href: game.link }, game.title);
  return h("li", { class: "row spread" }, title, h("span", {}, perRound(game)));
}
