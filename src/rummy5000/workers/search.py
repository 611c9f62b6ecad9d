"""The expert's job. It imports only the bots, so a new worker is soon ready for it."""

from rummy5000.bots import create_bot
from rummy5000.engine.view import View


def expert_move(view: View, seed: int, think_ms: int) -> str:
    return str(create_bot("expert", seed=seed, think_ms=think_ms).choose(view))
