"""A coach for tests, in a module that a worker process can import."""

import json
import os
from types import SimpleNamespace


def parrot(view):
    """Advises the first legal move, and gives as its reason where it ran and what it saw."""
    return SimpleNamespace(moves=view.legal_moves[:1], reason=json.dumps([os.getpid(), view.hand]))
