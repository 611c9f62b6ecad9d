"""A good club player: it plans its turn by rules of thumb, and looks no further ahead."""

from typing import Final, final

from mypy_extensions import i64

from rummy5000.bots.evaluation.last_turns import final_lead, left_in_hand
from rummy5000.bots.evaluation.patterns import ACES, completers, partnered, partners, run_cards
from rummy5000.bots.memory import Outlook, recall
from rummy5000.bots.search.planner import Line, best_first, lead, plan
from rummy5000.engine.core.cards import bit, count, lowest
from rummy5000.engine.core.moves import DRAW, Move
from rummy5000.engine.core.position import NOBODY, OFFER, OVER, PICKUP, Position
from rummy5000.engine.outcome import winner_of
from rummy5000.engine.view import View

_WIDTH: Final = 3
_THE_GAME: Final = 1000.0  # what winning is worth, in points of a round
# The share of a card's value that it can expect to score from the hand.
_WILD_IN_HAND: Final = 0.7
_PARTNERED_CARD: Final = 0.6
_LOOSE_ACE: Final = 0.3
# The share of a wild that each card able to steal it costs its owner.
_THIEF_IN_SIGHT: Final = 1.2
_THIEF_UNSEEN: Final = 0.15
# The share of a discard's value that the next player can expect to score.
_WITHIN_REACH: Final = 0.8
_OUT_OF_REACH: Final = 0.25
_LUCK_OF_THE_DRAW: Final = 0.6


@final
class Medium:
    def choose(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        outlook = recall(view)
        judge = _Judge(outlook, view.totals)
        position = outlook.position
        if position.phase in (PICKUP, OFFER):
            turns = [
                judge.turn_after(move.code, len(view.legal_moves)) for move in view.legal_moves
            ]
        else:
            turns = plan(Line(position, []), judge.rate, _WIDTH)
        return Move(best_first(turns)[0].moves[0])


@final
class _Judge:
    def __init__(self, outlook: Outlook, totals: tuple[int, ...]) -> None:
        self.outlook = outlook
        self.totals = totals

    def turn_after(self, move: i64, rivals: i64) -> Line:
        """The best turn that starts with a pickup, a call or a pass."""
        outlook = self.outlook
        if move != DRAW:
            return plan(Line(outlook.position.after(move), [move]), self.rate, _WIDTH, rivals)[0]
        start = Line(outlook.after_drawing(_dullest_card(outlook)).position, [move])
        turn = plan(start, self.rate, _WIDTH, rivals)[0]
        turn.value += _LUCK_OF_THE_DRAW * outlook.unseen_worth
        return turn

    def rate(self, lines: list[Line]) -> None:
        for line in lines:
            position = line.position
            if position.went_out not in (NOBODY, self.outlook.seat):
                line.value = final_lead(self.outlook, position)
            elif position.phase == OVER or position.went_out != NOBODY:
                line.value = self._result(position)
            else:
                line.value = lead(position, self.outlook.seat) + self._prospects(position)

    def _result(self, position: Position) -> float:
        """The round as it would end, and the game if that would end too."""
        outlook, terms, me = self.outlook, position.terms, self.outlook.seat
        totals = [self.totals[seat] + hand.points for seat, hand in enumerate(position.hands)]
        caught = 0.0
        for seat in range(position.players):
            if seat != me:
                caught += left_in_hand(outlook, position, seat)
        # Cards left in hand will never score, so catching them gains even with no bonus.
        bonus = caught if position.went_out == me and terms.going_out_bonus else 0.0
        denied = caught / float(position.players - 1) * (1.0 if terms.deduct_hand else 0.2)
        totals[me] += int(bonus)
        winner = winner_of(totals, terms.rules, outlook.memory.round_number)
        game = 0.0 if winner is None else _THE_GAME if winner == me else -_THE_GAME
        return lead(position, me) + bonus + denied + game

    def _prospects(self, position: Position) -> float:
        return self._held(position) - self._exposed(position) - self._fed(position)

    def _held(self, position: Position) -> float:
        hand, terms = position.hands[self.outlook.seat], position.terms
        fewest: i64 = 99
        for other in position.hands:
            if other is not hand:
                fewest = min(fewest, other.size)
        risk = 1.0 / float(2 + fewest * fewest // 2)  # that somebody goes out first
        hopeful = partnered(hand) | position.table.fits
        total = 0.0
        for card in hand.cards():
            if terms.is_wild(card):
                share = _WILD_IN_HAND
            elif hopeful & bit(card):
                share = _PARTNERED_CARD
            else:
                share = _LOOSE_ACE if ACES & bit(card) else 0.0
            total += float(terms.value(card)) * (share * (1.0 - risk) - risk * 0.7)
        return total

    def _exposed(self, position: Position) -> float:
        """What thieves may take of its wilds on the table."""
        outlook = self.outlook
        in_sight = outlook.shown_by_others
        for card in position.pile:
            in_sight |= bit(card)
        total = 0.0
        for meld in position.table.melds:
            for place in range(meld.size if meld.steals else 0):
                if meld.owners[place] == outlook.seat:
                    thieves = meld.thieves(place)
                    share = _THIEF_UNSEEN * float(count(thieves & outlook.unseen.once))
                    if thieves & in_sight:
                        share = _THIEF_IN_SIGHT
                    total += share * float(meld.points_at(place))
        return total

    def _fed(self, position: Position) -> float:
        """What the pile offers the next player, given the cards it is known to hold."""
        shown = self.outlook.memory.shown[position.left_of(self.outlook.seat)]
        cards, runs = shown.naturals(), run_cards(position.terms)
        wanted = position.playable() | position.table.steals | completers(cards, 0, runs)
        if shown.wilds:
            wanted |= partners(cards, runs)
        reached = False
        total = 0.0
        for card in position.pile:
            reached = reached or wanted & bit(card) != 0
            share = _WITHIN_REACH if reached else _OUT_OF_REACH
            if partners(cards, runs) & bit(card) or position.terms.is_wild(card):
                share += _OUT_OF_REACH
            total += share * float(position.terms.value(card))
        if position.pile:  # anyone may keep the top card
            total += _OUT_OF_REACH * float(position.terms.value(position.top_discard()))
        return total


def _dullest_card(outlook: Outlook) -> i64:
    """An unseen card that would change nothing, as most draws do."""
    position = outlook.position
    useful = position.terms.wilds | ACES | position.table.fits | position.table.steals
    cards = outlook.unseen.once
    for dull in (cards & ~useful & ~partners(position.hand().naturals()), cards & ~useful):
        if dull:
            return lowest(dull)
    return lowest(cards)
