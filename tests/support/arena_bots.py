"""Bots for the arena's tests, most of which misbehave once they reach the second round."""

import os
import random
import time
from pathlib import Path

from rummy5000.bots import create_bot


class Sound:
    def __init__(self, seed):
        self._bot = create_bot("easy", seed=seed)

    def choose(self, view):
        return self.misbehave(view) if any(view.totals) else self._bot.choose(view)

    def misbehave(self, view):
        return self._bot.choose(view)


class Raises(Sound):
    def misbehave(self, view):
        return 1 / 0


class Exits(Sound):
    def misbehave(self, view):
        raise SystemExit(3)


class Crashes(Sound):
    def misbehave(self, view):
        os._exit(9)


class Hangs(Sound):
    def misbehave(self, view):
        Path("hanging").touch()
        return sum(range(10**10))  # one call into C, which no signal or thread interrupts


class Illegal(Sound):
    def misbehave(self, view):
        return "take 99"


class Silent(Sound):
    def misbehave(self, view):
        return None


class Chatty(Sound):
    def choose(self, view):
        print("thinking")
        return super().choose(view)


class Unseeded:
    """Leans on the global random source and on the order of a set."""

    def choose(self, view):
        return random.choice(list({str(move) for move in view.legal_moves}))


class Hoarder:
    """Never melds, so a table of them scores nothing."""

    def choose(self, view):
        return next(move for move in view.legal_moves if move.kind in ("draw", "discard", "pass"))


class Gated(Sound):
    """Names the process that runs its game in a folder, then waits while the gate is shut."""

    def __init__(self, seed, folder):
        super().__init__(seed)
        Path(folder, f"{os.getppid()}.pid").touch()
        while not Path(folder, "open").exists():
            time.sleep(0.02)
