"""A short game with plain blunders in it, for the review and the replay."""

from contextlib import contextmanager
from dataclasses import replace
from random import Random

from rummy5000 import Round
from rummy5000.records.game_file import GameRecord, Player, RoundRecord
from support.decks import play, stacked_deck, stacked_round
from support.players import Player as Visitor
from support.servers import running_server

PLAYERS = (Player("Ann"), Player("Bob", "easy"))
ANN, BOB = "3C 3D 7S KS", "7C 2C 5H 9S JD QC QD QH"  # Bob deals, so sevens are wild

# Ann throws a wild away with her second move, which Bob takes; she goes out a turn late.
MOVES = (
    "draw; discard 7S; take 1; meld QC QD QH; lay 7S m1; discard 2C; "
    "draw; meld 3C 3D 3H; lay QS m1; discard KS"
)


def blundered_round(moves=MOVES, totals=None):
    return stacked_round(ANN, BOB, pile="9D", stock="3H QS", moves=moves, totals=totals)


@contextmanager
def visitor_who_blundered():
    """At a server of their own, with one round played that began by throwing that wild away."""
    deck = blundered_round().deck
    with running_server(pace=0, decks=[deck]) as server, Visitor(server) as ann:
        ann.open("/new", bot="easy").play("draw", "discard 7S")
        ann.play_on(Random(1), until=lambda state: state["phase"] == "result")
        yield ann


def as_record(*rounds, players=PLAYERS):
    written = tuple(RoundRecord.of(round_) for round_ in rounds)
    return GameRecord(players, rounds[0].rules, written, rounds[0].totals)


def marked(record, marks):
    """The record with marks on moves of its first round, by their index."""
    first, *rest = record.rounds
    moves = tuple(replace(move, mark=marks.get(at)) for at, move in enumerate(first.moves))
    return replace(record, rounds=(replace(first, moves=moves), *rest))


def blundered_game(players=PLAYERS):
    """That round, and a second in which Bob goes out at once."""
    second = Round(2, 0, stacked_deck("4C 9H KD JS", "2D 2H 2S", pile="8C", stock="6H", dealer=0))
    play(second, "draw; meld 2D 2H 2S; discard 6H")
    return as_record(blundered_round(), second, players=players)
