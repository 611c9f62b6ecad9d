"""The expert's turn for one seat, step by step and with reasons, from that seat's view alone."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random

from rummy5000.bots.evaluation.patterns import partners, run_cards
from rummy5000.bots.levels.expert import Expert
from rummy5000.bots.memory import recall
from rummy5000.coach.reasons import Claim, claims, explain, in_words
from rummy5000.coach.reasons.differences import going_out
from rummy5000.coach.reasons.turn import Turn
from rummy5000.coach.shortcuts import plainest
from rummy5000.coach.steps import describe_step, first_step, pointers
from rummy5000.coach.valuing import ranked_turns
from rummy5000.engine.core.cards import CARD_OF, bit
from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round
from rummy5000.engine.view import MeldView, View
from rummy5000.protocol.messages import HintStep
from rummy5000.words import Text

THINK_MS = 1500
_SEED = 0  # so that asking twice gives the same advice

Moves = tuple[Move, ...]


@dataclass(frozen=True)
class Step:
    """What a player does in one go: a move, or the several that make a long meld.

    `claims` set the turn from here on against `rival`, the best that goes without this step.
    """

    moves: Moves
    words: Text
    claims: tuple[Claim, ...]
    rival: Moves
    hand: tuple[str, ...]  # before it
    leaves: MeldView | None  # the meld that it makes or changes

    @property
    def message(self) -> Text:
        return in_words(self.claims)


@dataclass(frozen=True)
class Hint:
    """`moves` are a draw, or the rest of the turn. `reason` says why it begins so, in English."""

    moves: Moves
    reason: str
    steps: tuple[Step, ...] = field(default=(), repr=False)

    @property
    def message(self) -> Text:
        """The reason, for any language."""
        return self.steps[0].message if self.steps else self.reason


def hint(view: View, think_ms: float | None = THINK_MS) -> Hint:
    if not view.legal_moves:
        raise ValueError("A hint needs the view of the seat to move, in a round not yet over.")
    moves = plainest(recall(view), Expert(Random(_SEED), think_ms).turn(view))
    steps = tuple(steps_of(moves, view))
    return Hint(moves, str(steps[0].message), steps)


def hint_steps(view: View) -> list[HintStep]:
    """A hint as a table sends it."""
    return [
        {
            "moves": [str(move) for move in step.moves],
            "text": step.words,
            "reason": step.message,
            "hand": step.hand,
            "leaves": _roles(step.leaves) if step.leaves else None,
            **pointers(step.moves),
        }
        for step in hint(view).steps
    ]


def _roles(meld: MeldView) -> list[str]:
    return [f"={card.stands_for}" if card.wild else card.card for card in meld.cards]


def steps_of(moves: Moves, view: View) -> Iterator[Step]:
    """`moves` are a draw or a whole turn, for the seat whose view this is."""
    round_ = Round.sample(view, Random(_SEED))  # only this seat's view of it is read
    while moves:
        view = round_.view(view.seat)
        step = first_step(moves, view)
        rival = _next_best(view, moves, step)
        words, reasons = describe_step(step, round_), _reasons(view, moves, step, rival)
        for move in step:
            round_.play(move)
        changed = (meld for meld in round_.view(None).melds if meld not in view.melds)
        yield Step(step, words, reasons, rival, view.hand, next(changed, None))
        moves = moves[len(step) :]


def _next_best(view: View, moves: Moves, step: Moves) -> Moves:
    """A discard is set against a turn that plays, if any does: that is what a player would ask."""
    if len(view.legal_moves) == 1:
        return ()
    turns = ranked_turns(view)
    if step[0].kind == "discard":
        turns.sort(key=lambda turn: turn[0].kind == "discard")
    turns = [turn for turn in turns if turn[0] != step[0]]
    outlook = recall(view)
    if view.phase == "play" and (placed := Turn(outlook, step).placed):
        # The same plays in another order are no rival, and the likest shows what this step does.
        later = Turn(outlook, moves).placed - placed
        plays = {turn: Turn(outlook, turn).placed for turn in turns}
        turns = [turn for turn in turns if placed - plays[turn]]
        turns.sort(key=lambda turn: (later - plays[turn]).total())
    return turns[0] if turns else ()


def _reasons(view: View, moves: Moves, step: Moves, rival: Moves) -> tuple[Claim, ...]:
    outlook = recall(view)
    if Turn(outlook, moves).goes_out:
        return (going_out(view),)
    owed = [card for move in step for card in move.cards if card in view.debts]
    if not rival:
        if view.debts:
            return (claims.MustMeld((owed or view.debts)[0]),)
        if len(view.legal_moves) > 1:
            return (claims.Judgement(),)
        if step[0].kind != "draw" or (view.last_turns and not view.hand):
            return (claims.Forced("other"),)
        return (claims.Forced("pile" if view.hand else "floating"),)
    found = explain(view, moves, rival)
    if view.phase == "play" and step[0].kind != "discard":
        found = tuple(claim for claim in found if not isinstance(claim, claims.Holds))
    if owed:
        about_wilds = (c for c in found if isinstance(c, claims.GuardsWilds | claims.Scores))
        return (claims.MustMeld(owed[0]), *about_wilds)
    if step[0].kind == "discard" and rival[0].kind == "discard":
        [card], position = step[0].cards, outlook.position
        own = bit(CARD_OF[card])
        mates = partners(own, run_cards(position.terms)) & position.hand().naturals() & ~own
        alone = not mates and view.hand.count(card) == 1
        if alone and not own & (position.terms.wilds | position.table.fits | position.table.steals):
            more = isinstance(found[0], claims.Feeds) or view.value(card) >= view.rules.value_wild
            return (claims.Loose(card), *(c for c in found if more and c != claims.Judgement()))
    return found
