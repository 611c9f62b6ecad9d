"""Play, score and study the family card game 5000 Rummy."""

from rummy5000.engine.core.moves import Move
from rummy5000.engine.errors import AmbiguousMove, IllegalMove, MalformedMove
from rummy5000.engine.game import Game
from rummy5000.engine.round import Round
from rummy5000.engine.rules import Rules
from rummy5000.engine.view import View

__all__ = [
    "AmbiguousMove",
    "Game",
    "IllegalMove",
    "MalformedMove",
    "Move",
    "Round",
    "Rules",
    "View",
]
