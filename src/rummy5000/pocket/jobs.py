"""What the thinking worker is asked. This module can be named without importing NumPy."""

from rummy5000.bots import create_bot
from rummy5000.engine.view import View

# The rest of a second is for the search's last step, and for the way there and back.
THINK_MS = 600


def expert_move(view: View, seed: int) -> str:
    return str(create_bot("expert", seed=seed, think_ms=THINK_MS).choose(view))
