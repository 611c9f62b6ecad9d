"""One seat's review of one round: the job that a worker is given."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rummy5000.coach.reasons.differences import explain
from rummy5000.coach.reasons.sentences import Reason, in_words
from rummy5000.coach.steps import describe_turn
from rummy5000.coach.valuing import Loss, loss_of
from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round
from rummy5000.engine.scoring import leads
from rummy5000.engine.view import MeldView
from rummy5000.learn.review.decisions import Decision, choices
from rummy5000.learn.review.faults import FAULTS, fault_of
from rummy5000.learn.review.luck import luck_of
from rummy5000.learn.review.prizes import Prizes, prizes_of
from rummy5000.records.game_file import GameRecord, replay
from rummy5000.words import Text, in_turn, tn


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
    fault: str  # a key of `FAULTS`
    reasons: tuple[Reason, ...]  # for the better turn, against the one played
    played: Choice
    better: Choice
    hand: tuple[str, ...]
    pile: tuple[str, ...]
    melds: tuple[MeldView, ...]
    wild_ranks: tuple[str, ...]
    turns: int = 1  # on which the same chance was missed

    @property
    def title(self) -> Text:
        return FAULTS[self.fault].title

    @property
    def reason(self) -> Text:
        if self.turns == 1:
            return in_words(self.reasons)
        again = tn(
            "This chance was missed {count} time, and is counted once.",
            "This chance was missed {count} times, and is counted once.",
            self.turns,
        )
        return in_turn(in_words(self.reasons), again)


@dataclass(frozen=True)
class Findings:
    decisions: int  # those that had a choice in them
    mistakes: tuple[Mistake, ...]
    prizes: Prizes
    lead: float  # over the others' average score; 0 in an unfinished round
    luck: float  # the part of that lead which the cards gave

    @property
    def lost(self) -> int:
        return sum(mistake.cost for mistake in self.mistakes)


def review_seat(single: GameRecord, seat: int) -> Findings:
    """`single` is a game of one round, which need not be finished."""
    game = replay(single)
    [whole], judged, mistakes = game.rounds, list(choices(game, seat)), []
    for round_, decision in judged:
        loss = loss_of(round_.view(seat), decision.moves)
        if loss and not _taken_later(whole, decision.at, seat) & set(loss.unless_taken):
            mistakes.append(_mistake(round_, decision, loss))
    lead, luck = (leads(whole.scores())[seat], luck_of(single)[seat]) if whole.over else (0, 0)
    return Findings(len(judged), _charged_once(mistakes), prizes_of(whole, seat), lead, luck)


def _taken_later(whole: Round, at: int, seat: int) -> set[str]:
    later = whole.view(None).history[at + 1 :]
    return {card for e in later if e.seat == seat and e.move.kind == "take" for card in e.cards}


def _mistake(round_: Round, decision: Decision, loss: Loss) -> Mistake:
    for move in decision.moves[: loss.sound]:
        round_.play(move)
    view, played = round_.view(round_.to_move), decision.moves[loss.sound :]
    better, reasons = loss.better, explain(view, loss.better, loss.worse)
    return Mistake(
        at=decision.at + loss.sound,
        cost=max(1, round(loss.points)),
        error=round(loss.error, 1),
        fault=fault_of(reasons, played[0], better[0]),
        reasons=reasons,
        played=Choice(played, describe_turn(played, round_)),
        better=Choice(better, describe_turn(better, round_)),
        hand=view.hand,
        pile=view.pile,
        melds=view.melds,
        wild_ranks=view.wild_ranks,
    )


def _charged_once(mistakes: Sequence[Mistake]) -> tuple[Mistake, ...]:
    """Points that were there for the taking on several turns could be won only once.

    So of the mistakes that passed up the same card, the costliest stands for all.
    """
    charged: list[Mistake] = []
    for mistake in sorted(mistakes, key=lambda mistake: -mistake.cost):
        for place, other in enumerate(charged):
            if set(mistake.reasons[-1].cards) & set(other.reasons[-1].cards):
                charged[place] = replace(other, turns=other.turns + 1)
                break
        else:
            charged.append(mistake)
    return tuple(sorted(charged, key=lambda mistake: mistake.at))
