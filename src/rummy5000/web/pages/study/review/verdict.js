// A result in two parts that add up to it: what the cards gave, and what the play gave.

import { sum } from "../../../board/cards.js";
import { t, tc } from "../../../shared/words.js";
import { game } from "../game.js";

/** @import { Findings } from "../game.js" */

/** @param {Findings[]} findings One seat's. */
export function split(findings) {
  /** @param {"lead" | "luck"} key */
  const total = (key) => Math.round(sum(findings.map((each) => each[key])));
  return { lead: total("lead"), cards: total("luck"), play: total("lead") - total("luck") };
}

/** @param {Findings[]} findings @param {number} seat */
export function verdict(findings, seat) {
  const { lead, cards, play } = split(findings);
  const name = seat === game.reader ? null : game.seats[seat].name;
  return [result(lead, name, seat), parts(cards, play, name)].join(" ");
}

/** @param {number} lead @param {string | null} name @param {number} seat */
function result(lead, name, seat) {
  const duel = game.seats.length === 2;
  const rival = 1 - seat === game.reader ? tc("after “than”", "you") : game.seats[1 - seat]?.name;
  const others = duel ? rival : t("the others’ average");
  const values = { name: name ?? "", points: Math.abs(lead), others };
  if (lead === 0) {
    return name
      ? t("{name} scored the same as {others}.", values)
      : t("You scored the same as {others}.", values);
  }
  if (duel && game.decided) {
    if (lead > 0)
      return name ? t("{name} won by {points}.", values) : t("You won by {points}.", values);
    return name ? t("{name} lost by {points}.", values) : t("You lost by {points}.", values);
  }
  if (lead > 0) {
    return name
      ? t("{name} scored {points} more than {others}.", values)
      : t("You scored {points} more than {others}.", values);
  }
  return name
    ? t("{name} scored {points} less than {others}.", values)
    : t("You scored {points} less than {others}.", values);
}

/** @param {number} cards @param {number} play @param {string | null} name */
function parts(cards, play, name) {
  const values = { name: name ?? "", cards: Math.abs(cards), play: Math.abs(play) };
  if (cards >= 0 && play >= 0) {
    return name
      ? t("The cards were {cards} in {name}’s favour, and everyone’s play added {play}.", values)
      : t("The cards were {cards} in your favour, and everyone’s play added {play}.", values);
  }
  if (cards >= 0) {
    return name
      ? t("The cards were {cards} in {name}’s favour, but everyone’s play cost {play}.", values)
      : t("The cards were {cards} in your favour, but everyone’s play cost {play}.", values);
  }
  if (play >= 0) {
    return name
      ? t("The cards were {cards} against {name}, but everyone’s play won {play}.", values)
      : t("The cards were {cards} against you, but everyone’s play won {play}.", values);
  }
  return name
    ? t("The cards were {cards} against {name}, and everyone’s play cost {play} more.", values)
    : t("The cards were {cards} against you, and everyone’s play cost {play} more.", values);
}
