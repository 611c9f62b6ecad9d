"""A puzzle, as plain data."""

import hashlib
from dataclasses import dataclass

from rummy5000.engine.choices import after_moves
from rummy5000.engine.round import Round
from rummy5000.protocol.state import Goal

THEMES = ("deep_pickup", "steal", "steal_chain", "wild_placement", "floating")
OWN = "own-"  # begins the id of a puzzle from a player's own game


@dataclass(frozen=True, slots=True)
class Puzzle:
    """A round under standard rules, whose `moves` lead to the start of the solver's turn."""

    id: str
    goal: Goal
    themes: tuple[str, ...]
    rating: int
    points: int  # what the solution adds to the solver's side of the table
    players: int
    dealer: int
    deck: tuple[str, ...]
    moves: tuple[str, ...]
    solution: tuple[str, ...]

    def start(self) -> Round:
        return after_moves(Round(self.players, self.dealer, self.deck), self.moves)


def id_of(round_: Round) -> str:
    """Made from the position, so that a link outlives any change to the collection's order."""
    words = (round_.players, round_.dealer, *round_.deck, *(move for _, move in round_.moves))
    return hashlib.sha256(" ".join(map(str, words)).encode()).hexdigest()[:8]
