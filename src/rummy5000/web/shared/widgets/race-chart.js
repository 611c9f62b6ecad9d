// Running totals, round by round. Any page may use it, with shared/widgets/race-chart.css.

import { h, svg } from "../dom.js";
import { listed, number, t } from "../words.js";

/** Names at the ends of the lines keep this far apart, in hundredths of the chart's height. */
const LABEL_GAP = 10;
const MOST_TICKS = 6;

/**
 * The frame of a chart. Places in it are in hundredths, from the top left.
 * @param {string} label What it shows, for a screen reader.
 * @param {...import("../dom.js").Child} marks
 */
export function chart(label, ...marks) {
  const plot = h("div", { class: "race-plot" }, marks);
  return h("div", { class: "race-chart", role: "img", "aria-label": label }, plot);
}

/** @param {{ points: number[][], class?: string }[]} lines */
export function chartLines(lines) {
  const drawn = lines.map((line) => svg("polyline", { ...line, points: line.points.join(" ") }));
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, drawn);
}

/** The totals at the start and after each round. @param {number[]} start @param {number[][]} rounds */
export function addedUp(start, rounds) {
  const totals = [start];
  for (const [played, scores] of rounds.entries()) {
    totals.push(totals[played].map((total, seat) => total + (scores[seat] ?? 0)));
  }
  return totals;
}

/**
 * @param {string[]} names
 * @param {number[][]} totals At the start and after each round, by seat.
 * @param {number} target
 */
export function raceChart(names, totals, target) {
  const rounds = totals.length - 1;
  const lines = names.map((name, seat) => ({ name, seat, total: totals[rounds][seat] }));
  const top = Math.max(target, ...totals.flat());
  const bottom = Math.min(0, ...totals.flat());
  /** @param {number} round */
  const x = (round) => (100 * round) / Math.max(rounds, 1);
  /** @param {number} total */
  const y = (total) => (100 * (top - total)) / (top - bottom);

  const standings = [...lines].sort((a, b) => b.total - a.total);
  const heights = keepApart(standings.map((line) => y(line.total)));
  const words = standings.map((line) => `${line.name} ${number(line.total)}`);

  /** @param {number} level */
  const gridLine = (level) => {
    const look = ["race-level", level === target && "race-target"];
    return h("span", { class: look, "--y": y(level) }, h("span", {}, number(level)));
  };
  const paths = lines.map(({ seat }) => ({
    class: `seat-${seat}`,
    points: totals.map((row, round) => [x(round), y(row[seat])]),
  }));
  return chart(
    t("The race to {target}: {totals}", { target, totals: listed(words) }),
    [0, Math.round(target / 2), target].map(gridLine),
    ticks(rounds).map((round) => h("span", { class: "race-tick", "--x": x(round) }, round)),
    chartLines(paths),
    standings.map(({ name, seat, total }, place) => [
      h("span", { class: `race-end seat-${seat}`, "--x": x(rounds), "--y": y(total) }),
      h("span", { class: `race-name clip seat-${seat}`, "--y": heights[place] }, name),
    ]),
  );
}

/**
 * Push labels down until they clear each other, then back up where they ran off the chart.
 * @param {number[]} wanted Top first.
 */
function keepApart(wanted) {
  let previous = -LABEL_GAP;
  return wanted.map((height, place) => {
    const lowest = 100 - LABEL_GAP * (wanted.length - 1 - place);
    previous = Math.min(Math.max(height, previous + LABEL_GAP), lowest);
    return previous;
  });
}

/** @param {number} rounds */
function ticks(rounds) {
  const every = Math.ceil(rounds / MOST_TICKS) || 1;
  return Array.from({ length: Math.floor(rounds / every) }, (_, index) => (index + 1) * every);
}
