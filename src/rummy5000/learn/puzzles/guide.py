"""A puzzle's table: one turn with no draw, after which nothing more happens."""

from dataclasses import dataclass

from rummy5000.engine.round import Round
from rummy5000.learn.puzzles.marking import puzzle_card
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.protocol.state import Seen
from rummy5000.table.model.setup import Challenge
from rummy5000.table.model.state import Table
from rummy5000.table.tutor import Guide
from rummy5000.words import t

NO_DRAW = t("A puzzle has no draw: take from the pile.")
ENDED = t("That was the puzzle’s one turn.")


@dataclass(frozen=True)
class PuzzleGuide(Guide):
    puzzle: Challenge
    lead_up: int  # the round's moves before the puzzle's turn

    def check_command(self, table: Table, command: commands.Request) -> None:
        if table.has_had_its_turn and not isinstance(command, commands.Configure | commands.Join):
            raise Refusal("not_now", ENDED)
        if isinstance(command, commands.StandIn):
            raise Refusal("not_allowed", t("A bot cannot stand in for you in a puzzle."))

    def check_moves(self, round_: Round, moves: tuple[str, ...]) -> None:
        if moves[0] in ("draw", "pass"):
            raise Refusal("not_allowed", NO_DRAW)

    def add_to(self, state: Seen, table: Table, seat: int | None) -> None:
        if table.play:
            state["puzzle"] = puzzle_card(self.puzzle, table.play.round, self.lead_up)
        state["you"].update({"draw": False, "pass": False, "skip": False})
        if state["you"]["takes"]:
            state["prompt"] = NO_DRAW
        elif table.has_had_its_turn:
            state["prompt"], state["call"] = ENDED, None
