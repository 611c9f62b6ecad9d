// The rating that each game was played at, with a line for each level of bot.

import { LEVELS } from "../../../shared/bot-levels.js";
import { h } from "../../../shared/dom.js";
import { chart, chartLines } from "../../../shared/widgets/race-chart.js";
import { listed, number, t } from "../../../shared/words.js";

/**
 * @typedef {{ title: string, link: string, rounds: number, lost: number, rating: number }}
 *   PlayedGame
 */

/** Labels keep this far apart, in hundredths of the chart's height. */
const LABEL_GAP = 8;
const MOST_FIGURES = 6;
/** Points of rating, above and below all that is drawn. */
const ROOM = 15;

/**
 * @param {PlayedGame[]} games Oldest first.
 * @param {Record<string, number>} levels The rating of each.
 */
export function progressChart(games, levels) {
  const figures = games.map((game) => game.rating);
  const last = games.length - 1;
  const every = Math.ceil(games.length / MOST_FIGURES);
  const drawn = [...figures, ...Object.values(levels)];
  const [bottom, top] = [Math.min(...drawn) - ROOM, Math.max(...drawn) + ROOM];
  /** @param {number} game */
  const x = (game) => (100 * (game + 0.5)) / games.length;
  /** @param {number} points */
  const y = (points) => (100 * (top - points)) / (top - bottom);

  const rungs = Object.entries(levels).sort(([, a], [, b]) => a - b);
  let below = 100 + LABEL_GAP;
  const lines = rungs.map(([level, points]) => {
    below = Math.min(y(points), below - LABEL_GAP);
    const name = [h("b", {}, number(points)), " ", LEVELS[level]];
    return [
      h("span", { class: "race-level", "--y": y(points) }),
      h("span", { class: "race-name clip", "--y": below }, name),
    ];
  });
  const label = t("Oldest game first: {figures}. The bots: {levels}.", {
    figures: listed(figures.map(number)),
    levels: listed(rungs.map(([level, points]) => `${LEVELS[level]} ${number(points)}`)),
  });
  const points = figures.map((figure, game) => [x(game), y(figure)]);
  const dots = points.map(([across, down], game) => {
    const caption = game % every === last % every && h("b", {}, number(figures[game]));
    return h("span", { class: "race-end", "--x": across, "--y": down }, caption);
  });
  const picture = chart(label, lines, chartLines([{ points }]), dots);
  const ends = [t("Earlier games"), t("Latest")].map((end) => h("span", {}, end));
  if (games.length > 1) picture.append(h("p", { class: "line spread" }, ends));
  return picture;
}
