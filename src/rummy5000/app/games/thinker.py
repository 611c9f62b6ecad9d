"""The expert's search and hints run as the host's jobs, so that no table waits for them."""

from collections.abc import Sequence

from rummy5000.app.host import Host
from rummy5000.bots import expert_move
from rummy5000.engine.view import View
from rummy5000.protocol.messages import HintStep
from rummy5000.table.decide.turns import SLOW_LEVEL, quick_move
from rummy5000.table.tutor import Adviser

# With the quick bot's answer after it, a move still comes within a second.
MOVE_SECONDS = 0.85
# Well short of the silence after which a socket is dropped, since its other messages wait.
HINT_SECONDS = 10


class Thinker:
    def __init__(self, host: Host) -> None:
        self._host = host

    async def move(self, level: str, view: View, seed: int) -> str:
        if level == SLOW_LEVEL and len(view.legal_moves) > 1:
            return await self._host.run(
                expert_move, view, seed, self._host.think_ms, lane="live", seconds=MOVE_SECONDS
            )
        return quick_move(level, view, seed)

    async def advise(self, hint: Adviser, view: View) -> Sequence[HintStep]:
        return await self._host.run(hint, view, lane="live", seconds=HINT_SECONDS)
