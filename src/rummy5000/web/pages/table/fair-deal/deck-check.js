// Holds a revealed deck against what was seen. It deals the cards out again for itself, because a
// check that took the server's word for the deal would check nothing.

import { sameCards } from "../../../board/cards.js";
import { dealingOrder } from "../../../board/deal.js";
import { t } from "../../../shared/words.js";
import { sha256 } from "./sha256.js";

/** @import { Proof, Round } from "../../../transport/types.js" */
/** @import { Seen } from "./witness.js" */

/**
 * Each claim that this browser is able to test, and whether it holds.
 * @param {Proof} proof
 * @param {Round} round
 * @param {Seen} seen
 * @returns {{ claim: string, holds: boolean }[]}
 */
export function checkDeck(proof, round, seen) {
  const hash = sha256(`${proof.salt}:${proof.deck.join(" ")}`);
  const deck = [...proof.deck.slice(proof.cut), ...proof.deck.slice(0, proof.cut)];
  const hands = dealOut(deck, round);
  const draws = Object.entries(seen.draws ?? {});

  const checks = [
    {
      claim: seen.beforeCut
        ? t("The deck matches the seal shown before the cut.")
        : t("The deck matches the seal shown for this round."),
      holds: hash === proof.hash && hash === (seen.hash ?? round.hash),
    },
    seen.cut?.hash === proof.hash && {
      claim: t("It was cut where you chose."),
      holds: proof.cut === seen.cut.place,
    },
    {
      claim: t("It gives the upcards that everyone saw."),
      holds: round.upcards.every(({ card }, seat) => hands[seat][0] === card),
    },
    seen.dealt !== undefined && {
      claim: t("It gives the hand that you were dealt."),
      holds: sameCards(hands[seen.dealt.seat], seen.dealt.cards),
    },
    draws.length > 0 && {
      claim: t("It gives the cards that you drew."),
      holds: draws.every(([left, card]) => deck.at(-1 - Number(left)) === card),
    },
  ];
  return checks.filter((check) => check !== false);
}

/**
 * @param {string[]} deck
 * @param {Round} round
 */
function dealOut(deck, round) {
  const { dealer, upcards, extra_card } = round;
  const cards = [...deck];
  /** @type {(string | undefined)[][]} */
  const hands = upcards.map(() => []);
  const most = Math.max(...upcards.map(({ count }) => count));
  for (let held = 0; held <= most; held++) {
    for (const seat of dealingOrder(round)) {
      if (held <= upcards[seat].count) hands[seat].push(cards.shift());
    }
  }
  if (extra_card) hands[dealer].push(cards.shift());
  return hands;
}
