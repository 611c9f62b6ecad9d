"""A bot's next move in its turn. Only the expert takes long, and it does so in a worker."""

import contextlib
import secrets

from rummy5000.table.decide import turns
from rummy5000.table.model.state import Table
from rummy5000.workers import Pool, WorkerError
from rummy5000.workers.search import expert_move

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
            return (await pool.run(expert_move, view, seed, THINK_MS, timeout=PATIENCE_SECONDS),)
    return (turns.quick_move(level, view, seed),)
