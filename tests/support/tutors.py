"""A coach for tests, in a module that a worker process can import."""

import json
import os


def parrot(view):
    """Advises the first legal move, and gives as its reason where it ran and what it saw."""
    nowhere = {"cards": [], "melds": [], "depth": None, "stock": False}
    reason = json.dumps([os.getpid(), view.hand])
    return [{"moves": [str(view.legal_moves[0])], "text": "", "reason": reason, **nowhere}]
