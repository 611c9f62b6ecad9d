"""What a table asks of `learn`, which is a layer above it, and so comes in through the ports."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.protocol import commands
from rummy5000.protocol.messages import HintStep
from rummy5000.protocol.state import Seen
from rummy5000.table.model.setup import Kind
from rummy5000.table.model.state import Table

# The rest of the turn, for the seat whose view this is.
Adviser = Callable[[View], Sequence[HintStep]]


class Guide:
    """What a lesson, a puzzle or the daily deal refuses and says. This one leaves a game alone."""

    def check_command(self, table: Table, command: commands.Request) -> None:
        """May raise `Refusal`."""

    def check_moves(self, round_: Round, moves: tuple[str, ...]) -> None:
        """May raise `Refusal`. The moves are a person's, and legal. The round must not change."""

    def add_to(self, state: Seen, table: Table, seat: int | None) -> None:
        """The state is about to be sent to that seat."""


@dataclass(frozen=True)
class Tutor:
    hint: Adviser | None = None  # runs in a worker, on the view of the seat to move
    guide: Callable[[Kind], Guide] = lambda _: Guide()
