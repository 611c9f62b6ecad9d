// A round's score, itemised, and where it leaves each player in the race.

import { figure, isWild, monograms } from "../../../board/cards.js";
import { clamp } from "../../../board/layout.js";
import { inTotal, thisRound } from "../../../board/seats.js";
import { h } from "../../../shared/dom.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { t } from "../../../shared/words.js";

/** @import { Result, ScoredCard, State } from "../../../transport/types.js" */

/**
 * A game of a few rounds ends far short of the target, which would flatten its lines and bars.
 * @param {State["rules"]} rules
 * @param {number[]} totals
 */
export function finishLine(rules, totals) {
  return rules.changes.rounds ? Math.max(...totals, 100) : rules.target;
}

/**
 * The player's own row first, as a phone shows only two, and then from the leader down.
 * @param {State} state
 * @param {Result} result
 */
export function scoreRows({ seats, round, rules, you }, result) {
  const marks = monograms(seats);
  const ranked = result.seats
    .map((line, seat) => ({ ...line, seat, own: you.seats.length === 1 && seat === you.seat }))
    .sort((a, b) => Number(b.own) - Number(a.own) || b.total - a.total);
  const totals = ranked.map(({ total }) => total);
  const finish = Math.max(finishLine(rules, totals), ...totals);
  /** @param {number} points */
  const share = (points) => clamp(points / finish, 0, 1);

  /** @param {string} label @param {ScoredCard[]} cards @param {string} points @param {boolean} counts */
  const item = (label, cards, points, counts) =>
    h(
      "div",
      { class: ["score-item", !counts && "score-item-aside"] },
      h("dt", {}, label),
      h(
        "dd",
        { class: "score-cards" },
        [...cards]
          .sort((a, b) => b.points - a.points)
          .map(({ card }) => cardElement(card, { wild: isWild(card, round), small: true })),
      ),
      h("dd", { class: "number" }, points),
    );

  return h(
    "ul",
    { class: "score-rows plain-list" },
    ranked.map(({ seat, table, table_points, hand, hand_points, bonus, penalty, score, total }) =>
      h(
        "li",
        { class: `score-row seat-${seat}` },
        h("span", { class: "avatar", "aria-hidden": true }, marks[seat]),
        h(
          "h3",
          {},
          h("bdi", {}, seats[seat].name),
          seat === result.went_out && h("span", { class: "badge badge-gold" }, t("Went out")),
        ),
        h("span", { class: "score-round" }, thisRound(score)),
        h("b", { class: "score-total" }, inTotal(total)),
        h("span", {
          class: "score-track",
          "--before": share(total - score),
          "--now": share(total),
        }),
        h(
          "dl",
          {},
          item(t("Melded"), table, figure(table_points), true),
          bonus > 0 && item(t("Bonus, for the cards in other hands"), [], figure(bonus), true),
          hand.length > 0 &&
            item(
              t("In hand"),
              hand,
              penalty ? figure(-penalty) : `(${figure(hand_points)})`,
              penalty > 0,
            ),
        ),
      ),
    ),
  );
}

/**
 * The final totals, the winner first.
 * @param {State} state
 */
export function standings({ seats, sheet }) {
  const marks = monograms(seats);
  const ranked = sheet.totals.map((total, seat) => ({ total, seat }));
  return h(
    "ol",
    { class: "standings plain-list", "aria-label": t("Final totals") },
    [...ranked]
      .sort((a, b) => b.total - a.total)
      .map(({ seat, total }) =>
        h(
          "li",
          { class: `seat-${seat}` },
          h("span", { class: "muted" }, 1 + ranked.filter((other) => other.total > total).length),
          h("span", { class: "avatar", "aria-hidden": true }, marks[seat]),
          h("bdi", {}, seats[seat].name),
          h("b", {}, figure(total)),
        ),
      ),
  );
}
