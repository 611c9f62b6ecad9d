"""A bot's next move in its turn. Only the expert takes long, and it does so in a worker."""

import contextlib
import secrets

from rummy5000.bots import create_bot
from rummy5000.engine.view import View
from rummy5000.tables import turns
from rummy5000.tables.state import Table
from rummy5000.workers import Pool, WorkerError

THINK_MS = 250
# With the quick bot's answer after it, a move still comes within a second.
PATIENCE_SECONDS = 0.85


async def think(table: Table, pool: Pool) -> tuple[str, ...]:
    play, seat = table.play, table.turn
    assert play is not None
    assert seat is not None
    if scripted := turns.scripted_moves(table, play.round):
        return scripted
    level, view, seed = turns.level_of(table, seat), play.round.view(seat), secrets.randbits(32)
    if level == turns.SLOW_LEVEL and len(view.legal_moves) > 1:
        with contextlib.suppress(WorkerError):
            return (await pool.run(search, view, seed, timeout=PATIENCE_SECONDS),)
    return (turns.quick_move(level, view, seed),)


def search(view: View, seed: int) -> str:
    return str(create_bot(turns.SLOW_LEVEL, seed=seed, think_ms=THINK_MS).choose(view))
