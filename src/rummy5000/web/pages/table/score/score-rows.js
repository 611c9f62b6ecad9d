// A round's score, itemised, and where it leaves each player in the race.

import { isWild } from "../../../board/cards.js";
import { clamp } from "../../../board/layout.js";
import { inTotal, seatAvatar, thisRound } from "../../../board/seats.js";
import { h } from "../../../shared/dom.js";
import { cardElement } from "../../../shared/widgets/card.js";
import { figure, t } from "../../../shared/words.js";
import { state } from "../page.js";

/** @import { Result, ScoredCard } from "../../../transport/types.js" */

/**
 * A game of a few rounds ends far short of the target, which would flatten its lines and bars.
 * @param {number[]} totals
 */
export const finishLine = (totals) =>
  state.rules.changes.rounds ? Math.max(...totals, 100) : state.rules.target;

/**
 * The player's own row first, as a phone shows only two, and then from the leader down.
 * @param {Result} result
 */
export function scoreRows(result, round = state.round) {
  const { seats, you } = state;
  const ranked = result.seats
    .map((line, seat) => ({ ...line, seat, own: you.seats.length === 1 && seat === you.seat }))
    .sort((a, b) => Number(b.own) - Number(a.own) || b.total - a.total);
  const totals = ranked.map(({ total }) => total);
  const finish = Math.max(finishLine(totals), ...totals);
  /** @param {number} points */
  const share = (points) => clamp(points / finish, 0, 1);

  /** @param {string} label @param {ScoredCard[]} cards @param {string} points */
  function item(label, cards, points, counts = true) {
    const faces = [...cards]
      .sort((a, b) => b.points - a.points)
      .map(({ card }) => cardElement(card, { wild: isWild(card, round), small: true }));
    return h(
      "div",
      { class: ["score-item", !counts && "muted"] },
      h("dt", { class: "fine" }, label),
      h("dd", { class: "card-strip" }, faces),
      h("dd", { class: "number" }, points),
    );
  }

  const rows = ranked.map((line) => {
    const { seat, hand, bonus, penalty, score, total } = line;
    const wentOut =
      seat === result.went_out && h("span", { class: "badge badge-gold" }, t("Went out"));
    const held = penalty ? figure(-penalty) : `(${figure(line.hand_points)})`;
    return h(
      "li",
      { class: `score-row seat-${seat}` },
      seatAvatar(seats, seat),
      h("h3", { class: "line" }, h("bdi", { class: "clip" }, seats[seat].name), wentOut),
      h("span", { class: "score-round accent" }, thisRound(score)),
      h("b", { class: "score-total large" }, inTotal(total)),
      h("span", { class: "score-track", "--before": share(total - score), "--now": share(total) }),
      h(
        "dl",
        {},
        item(t("Melded"), line.table, figure(line.table_points)),
        bonus > 0 && item(t("Bonus, for the cards in other hands"), [], figure(bonus)),
        hand.length > 0 && item(t("In hand"), hand, held, penalty > 0),
      ),
    );
  });
  return h("ul", { class: "score-rows plain-list" }, rows);
}

/** The final totals, the winner first. */
export function standings() {
  const { seats } = state;
  const { totals } = state.sheet;
  const ranked = [...totals.keys()].sort((a, b) => totals[b] - totals[a]);
  const rows = ranked.map((seat) =>
    h(
      "li",
      { class: "line" },
      h("span", { class: "muted" }, 1 + totals.filter((other) => other > totals[seat]).length),
      seatAvatar(seats, seat),
      h("bdi", { class: "grow clip" }, seats[seat].name),
      h("b", {}, figure(totals[seat])),
    ),
  );
  return h("ol", { class: "standings ruled plain-list", "aria-label": t("Final totals") }, rows);
}
