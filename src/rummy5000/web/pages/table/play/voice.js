// What a screen reader is told: each move, where a selection fits, and any part of the table on request.

import { cardCount, rankOf, rankPlural, wildRanks } from "../../../board/cards.js";
import { stockName } from "../../../board/labels.js";
import { describeMeld } from "../../../board/meld-picture.js";
import { isOnLastCard } from "../../../board/seats.js";
import { fill, find, h } from "../../../shared/dom.js";
import { aloud, cardName } from "../../../shared/widgets/card.js";
import { capitalised, listed, t } from "../../../shared/words.js";
import { state } from "../page.js";
import { hand } from "./hand.js";
import { playName } from "./questions.js";
import { turn } from "./turn.js";

/** @import { Meld, State, TableEvent } from "../../../transport/types.js" */

const LINES_KEPT = 20;

const voice = find(".voice");
let openedRound = 0;
/** The last answer about a selection that was announced. @type {unknown} */
let described;

/** By key. */
export const READINGS = new Map([
  ["1", readHand],
  ["2", readPile],
  ["3", readMelds],
  ["4", readScores],
]);

/** @param {...(string | false)} sentences */
function announce(...sentences) {
  voice.append(h("p", {}, aloud(sentences.filter(Boolean).join(" "))));
  while (voice.children.length > LINES_KEPT) voice.firstElementChild?.remove();
}

/** @param {string[]} cards */
const named = (cards) => listed(cards.map((card) => cardName(card)));

/** @param {State | undefined} before @param {TableEvent[]} events */
export function announceChange(before, events) {
  // What was said of a hand must not stay on a shared device.
  if (state.cover && before?.hand) fill(voice);
  for (const { text } of events) announce(text);
  state.seats.forEach(({ name }, seat) => {
    const news = before && isOnLastCard(state.board, seat) && !isOnLastCard(before.board, seat);
    if (news && !state.result && seat !== state.you.seat)
      announce(t("{name} has one card left.", { name }));
  });
  if (!openRound() && before?.cover && state.hand) readHand();
}

/** Returns whether there was a round to open. */
function openRound() {
  const { round, board, seats, you } = state;
  const top = board?.pile.at(-1);
  if (!round || round.number === openedRound || !board || board.turn === null || !top) return false;
  openedRound = round.number;
  const ranks = wildRanks(round);
  const facts = {
    ranks,
    cards: named(hand.cards),
    card: cardName(top),
    name: seats[board.turn].name,
  };
  let opening = t("{ranks} are wild, the {card} is on the pile, and {name} plays.", facts);
  if (state.hand?.length) {
    opening = you.turn
      ? t("{ranks} are wild, you hold {cards}, the {card} is on the pile, and you play.", facts)
      : t(
          "{ranks} are wild, you hold {cards}, the {card} is on the pile, and {name} plays.",
          facts,
        );
  }
  announce(capitalised(opening));
  return true;
}

export function announceSelection() {
  const { choices } = turn;
  if (!choices || choices === described || hand.selected.size === 0) return;
  described = choices;
  const ways = choices.plays.map((play) => {
    const meld = state.melds.find(({ number }) => number === play.meld) ?? play.picture;
    return t("{play}: {meld}.", { play: playName(play), meld: meldName(meld) });
  });
  const ready = choices.ready.map(({ picture }) =>
    t("Your hand holds {meld}.", { meld: meldName(picture) }),
  );
  announce(...new Set(ways.length > 0 ? ways : [choices.why_not ?? "", ...ready]));
}

/** @param {Meld} meld */
function meldName({ kind, cards }) {
  const [first, last] = [cards[0], cards[cards.length - 1]];
  return kind === "set"
    ? t("a set of {ranks}", { ranks: rankPlural(first.as ?? rankOf(first.card)) })
    : t("a run from {low} to {high}", {
        low: cardName(first.as ?? first.card),
        high: cardName(last.as ?? last.card),
      });
}

function readHand() {
  const { cards, selectedCards } = hand;
  announce(
    cards.length > 0 ? t("You hold {cards}.", { cards: named(cards) }) : t("You hold no cards."),
    selectedCards.length > 0 && t("Selected: {cards}.", { cards: named(selectedCards) }),
    state.round ? `${capitalised(t("{ranks} are wild", { ranks: wildRanks(state.round) }))}.` : "",
  );
}

function readPile() {
  const { pile = [], stock, stock_low = false } = state.board ?? {};
  const cards = named([...pile].reverse());
  announce(
    cards ? t("The pile, from the top: {cards}.", { cards }) : t("The pile is empty."),
    `${stockName(stock, stock_low)}.`,
  );
}

function readMelds() {
  const melds = state.melds.map((meld) => `${describeMeld(meld, state.seats)}.`);
  announce(melds.join(" ") || t("There are no melds yet."));
}

function readScores() {
  const { seats, board, sheet, result } = state;
  const lines = seats.map(({ name }, seat) =>
    t("{name}: {cards}, {points} this round, {total} in total.", {
      name,
      cards: cardCount(board?.cards[seat] ?? 0),
      points: result?.seats[seat].score ?? board?.points[seat] ?? 0,
      total: sheet.totals[seat],
    }),
  );
  announce(...lines);
}
