"""The expert's search and hints run in worker processes, so that no table waits for them."""

import contextlib
from collections.abc import Sequence

from rummy5000.engine.view import View
from rummy5000.protocol.messages import HintStep
from rummy5000.protocol.refusal import Busy
from rummy5000.table.decide.turns import SLOW_LEVEL, quick_move
from rummy5000.table.tutor import Adviser
from rummy5000.words import reason_of
from rummy5000.workers import Pool, WorkerError
from rummy5000.workers.search import expert_move

THINK_MS = 250
# With the quick bot's answer after it, a move still comes within a second.
MOVE_SECONDS = 0.85
# Well short of the silence after which a socket is dropped, since its other messages wait.
HINT_SECONDS = 10


class PoolThinker:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool

    async def move(self, level: str, view: View, seed: int) -> str:
        if level == SLOW_LEVEL and len(view.legal_moves) > 1:
            with contextlib.suppress(WorkerError):
                return await self._pool.run(expert_move, view, seed, THINK_MS, timeout=MOVE_SECONDS)
        return quick_move(level, view, seed)

    async def advise(self, hint: Adviser, view: View) -> Sequence[HintStep]:
        try:
            return await self._pool.run(hint, view, timeout=HINT_SECONDS)
        except WorkerError as error:
            raise Busy(reason_of(error)) from None
