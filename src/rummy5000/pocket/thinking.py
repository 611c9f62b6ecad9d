"""The Python side of web/pocket/workers/thinker.js. Its jobs come only from the game's worker."""

import pickle
from typing import Any


def run(job: Any) -> bytes:
    function, arguments = pickle.loads(job.to_bytes())
    return pickle.dumps(function(*arguments))
