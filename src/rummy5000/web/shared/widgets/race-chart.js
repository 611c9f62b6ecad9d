// Running totals, round by round. Any page may use it, with shared/widgets/race-chart.css.

import { h, svg } from "../dom.js";
import { listed, number, t } from "../words.js";

/** Names at the ends of the lines keep this far apart, in hundredths of the chart's height. */
const LABEL_GAP = 10;
const MOST_TICKS = 6;

/**
 * @param {object} race
 * @param {string[]} race.names By seat.
 * @param {number[][]} race.rounds Each round's scores, by seat.
 * @param {number} race.target
 * @param {number[]} [race.start] The totals before the first round.
 */
export function raceChart({ names, rounds, target, start = [] }) {
  const lines = names.map((name, seat) => {
    let total = start[seat] ?? 0;
    const totals = [total];
    for (const scores of rounds) {
      total += scores[seat] ?? 0;
      totals.push(total);
    }
    return { name, seat, totals, total };
  });

  const everyTotal = lines.flatMap((line) => line.totals);
  const top = Math.max(target, ...everyTotal);
  const bottom = Math.min(0, ...everyTotal);
  /** @param {number} round */
  const x = (round) => (100 * round) / Math.max(rounds.length, 1);
  /** @param {number} total */
  const y = (total) => (100 * (top - total)) / (top - bottom);

  const standings = [...lines].sort((a, b) => b.total - a.total);
  const heights = keepApart(standings.map((line) => y(line.total)));
  const words = standings.map((line) => `${line.name} ${number(line.total)}`);

  return h(
    "div",
    {
      class: "race-chart",
      role: "img",
      "aria-label": t("The race to {target}: {totals}", { target, totals: listed(words) }),
    },
    h(
      "div",
      { class: "race-plot" },
      [0, Math.round(target / 2), target].map((level) =>
        h(
          "span",
          { class: ["race-level", level === target && "race-target"], "--y": y(level) },
          h("span", {}, number(level)),
        ),
      ),
      ticks(rounds.length).map((round) =>
        h("span", { class: "race-tick", "--x": x(round) }, round),
      ),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
        lines.map(({ seat, totals }) =>
          svg("polyline", {
            class: `seat-${seat}`,
            points: totals.map((total, round) => `${x(round)},${y(total)}`).join(" "),
          }),
        ),
      ),
      standings.map(({ name, seat, total }, place) => [
        h("span", { class: `race-end seat-${seat}`, "--x": x(rounds.length), "--y": y(total) }),
        h("span", { class: `race-name clip seat-${seat}`, "--y": heights[place] }, name),
      ]),
    ),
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
