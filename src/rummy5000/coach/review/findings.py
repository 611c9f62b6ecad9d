"""One seat's review of one round: the job that a worker is given."""

from collections.abc import Sequence
from dataclasses import dataclass

from rummy5000.coach.review.decisions import Decision, decisions
from rummy5000.coach.review.faults import explain
from rummy5000.coach.review.luck import Luck, luck_of
from rummy5000.coach.review.valuing import Loss, loss_of
from rummy5000.coach.rounds import rewound
from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round
from rummy5000.engine.view import MeldView
from rummy5000.narration.moves import describe_move
from rummy5000.records.game_file import GameRecord, replay
from rummy5000.words import Text, in_turn, t


@dataclass(frozen=True)
class Choice:
    moves: tuple[Move, ...]
    words: Text


@dataclass(frozen=True)
class Mistake:
    """`at` counts the moves of the round before it. The cards are what the seat saw then."""

    at: int
    cost: int
    error: float
    title: str
    reason: str
    played: Choice
    better: Choice
    hand: tuple[str, ...]
    pile: tuple[str, ...]
    melds: tuple[MeldView, ...]
    wild_ranks: tuple[str, ...]


@dataclass(frozen=True)
class Findings:
    decisions: int  # those that had a choice in them
    mistakes: tuple[Mistake, ...]
    luck: Luck

    @property
    def lost(self) -> int:
        return sum(mistake.cost for mistake in self.mistakes)


def review_seat(single: GameRecord, seat: int) -> Findings:
    """`single` is a game of one round, which need not be finished."""
    game = replay(single)
    [whole], [marks] = game.rounds, game.marks
    round_, moves, made = rewound(whole), whole.moves, 0
    judged, mistakes = 0, []
    for decision in decisions(whole, marks, seat):
        for _, move in moves[made : decision.at]:
            round_.play(move)
        made = decision.at
        view = round_.view(seat)
        if len(view.legal_moves) > 1 or len(decision.moves) > 1:
            judged += 1
            if loss := loss_of(view, decision.moves):
                mistakes.append(_mistake(round_.copy(), decision, loss))
    return Findings(judged, tuple(mistakes), luck_of(whole, seat))


def _mistake(round_: Round, decision: Decision, loss: Loss) -> Mistake:
    for move in decision.moves[: loss.sound]:
        round_.play(move)
    view, played = round_.view(round_.to_move), decision.moves[loss.sound :]
    title, reason = explain(view, played, loss.better, loss.for_the_game)
    # What follows a pickup is a decision of its own.
    better = loss.better[:1] if view.phase in ("pickup", "offer") else loss.better
    return Mistake(
        at=decision.at + loss.sound,
        cost=max(1, round(loss.points)),
        error=round(loss.error, 1),
        title=title,
        reason=reason,
        played=_choice(round_.copy(), played),
        better=_choice(round_.copy(), better),
        hand=view.hand,
        pile=view.pile,
        melds=view.melds,
        wild_ranks=view.wild_ranks,
    )


def _choice(round_: Round, moves: Sequence[Move]) -> Choice:
    words = []
    for move in moves:
        words.append(t("{move}.", move=describe_move(move, round_.view(round_.to_move))))
        round_.play(move)
    return Choice(tuple(moves), in_turn(*words))
