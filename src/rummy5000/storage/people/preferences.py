"""A copy of a visitor's settings and progress, for a browser that has lost its own.

They are the summary of a log, and each is text that only the client reads.
"""

import contextlib

from rummy5000.storage.logs.logs import Logs
from rummy5000.stored_logs import Conflict

KIND = "preferences"


async def read_preferences(logs: Logs, visitor_id: str) -> dict[str, str]:
    found = await logs.of_visitor(visitor_id, KIND, limit=1)
    return found[0].summary if found else {}


async def write_preferences(logs: Logs, visitor_id: str, preferences: dict[str, str]) -> None:
    found = await logs.of_visitor(visitor_id, KIND, limit=1)
    if not found:
        await logs.create(KIND, visitor_id, summary=preferences, finished=True)
        return
    # Of two devices that write at once, one loses, and its next visit sends what is missing.
    with contextlib.suppress(Conflict):
        await logs.append(found[0].id, found[0].version, [{}], summary=preferences)
