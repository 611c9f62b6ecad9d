"""A bot's move and a hint. The thinker works each out from one seat's view alone."""

from collections.abc import Sequence
from itertools import takewhile

from rummy5000.engine.core.moves import Move
from rummy5000.engine.view import View
from rummy5000.protocol import commands
from rummy5000.protocol.messages import Advice
from rummy5000.protocol.refusal import Refusal
from rummy5000.protocol.state import Pointers
from rummy5000.table.decide import turns
from rummy5000.table.model.state import Table
from rummy5000.table.ports import Ports
from rummy5000.words import t


async def bot_moves(table: Table, ports: Ports) -> tuple[str, ...]:
    play, seat = table.play, table.turn
    assert play is not None
    assert seat is not None
    if scripted := turns.scripted_moves(table, play.round):
        return scripted
    level, seed = turns.level_of(table, seat), ports.rng.getrandbits(32)
    return (await ports.thinker.move(level, play.round.view(seat), seed),)


async def hint(table: Table, visitor: str, ask: commands.Hint, ports: Ports) -> Advice:
    seat, play = turns.require_turn(table, visitor, ask.at)
    if not table.settings.hints or ports.tutor.hint is None:
        raise Refusal("not_allowed", t("Hints are turned off at this table."))
    view = play.round.view(seat)
    advice = await ports.thinker.advise(ports.tutor.hint, view)
    return {
        "type": "answer",
        "id": ask.id,
        "at": ask.at,
        "moves": [str(move) for move in advice.moves],
        "reason": advice.reason,
        **pointers(advice.moves, view),
    }


def pointers(moves: Sequence[Move], view: View) -> Pointers:
    """Where to look for the first step. A long meld is one step, though it is several moves."""
    first, *rest = moves
    step = [first]
    if first.kind == "meld":
        made = len(view.melds) + 1
        step += takewhile(lambda move: move.kind == "lay" and move.meld == made, rest)
    return {
        "cards": [card for move in step for card in move.cards],
        "melds": [first.meld] if first.meld else [],
        "depth": first.count or None,
        "stock": first.kind == "draw",
    }
