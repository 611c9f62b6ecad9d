"""The Python side of web/pocket/workers/thinker.js. Its jobs come only from the game's worker."""

import pickle
from typing import Any

import rummy5000.coach.hints  # noqa: F401 - loaded now, and not when a player is waiting
from rummy5000.bots import create_bot

create_bot("expert")  # likewise its network


def run(job: Any) -> bytes:
    function, arguments = pickle.loads(job.to_bytes())
    return pickle.dumps(function(*arguments))
