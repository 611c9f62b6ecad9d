"""Matches between bots, on mirrored deals. docs/bots.md explains the method."""

from rummy5000.arena.entrants import ArenaError, Entrant
from rummy5000.arena.local import play_locally
from rummy5000.arena.match import Forfeit, GameResult, Match
from rummy5000.arena.standings import Estimate, Standing, standings

__all__ = [
    "ArenaError",
    "Entrant",
    "Estimate",
    "Forfeit",
    "GameResult",
    "Match",
    "Standing",
    "play_locally",
    "standings",
]
