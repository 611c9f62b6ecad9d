"""What every append writes. It is done for each move, so it is plain SQL, sent to the driver.

An append is saved if its log is at the version expected and has not seen its command. The log then
goes to the front of its members' lists. A game in play is nearly always there already, and then
those rows are not written.
"""

from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy import Connection

from rummy5000.ports.logs import Json
from rummy5000.storage.engines import driver_of
from rummy5000.storage.keys import encode


@dataclass(slots=True)
class Append:
    """`bodies` and a new `summary` are JSON. `then` writes whatever else goes along.

    `public` is the last event, if other servers are to be sent it.
    """

    log_id: str
    expected: int
    bodies: list[str]
    command: str | None
    summary: str | None
    now: float
    then: Callable[[Connection], None]
    public: Json | None

    @property
    def version(self) -> int:
        return self.expected + len(self.bodies)


# Naming both values of `finished` lets the index be used past that column.
NOT_AT_FRONT = """EXISTS (
    SELECT 1 FROM members AS other WHERE other.visitor_id = members.visitor_id
    AND other.finished IN (false, true) AND other.listed_at > members.listed_at
)"""
ADVANCE = """
    UPDATE logs SET version = ?, updated_at = ?, summary = coalesce(?, summary)
    WHERE id = ? AND version = ?
    AND NOT EXISTS (SELECT 1 FROM receipts WHERE log_id = logs.id AND command = ?)
"""
ADD_EVENT = "INSERT INTO events (log_id, version, body) VALUES (?, ?, ?)"
ADD_RECEIPT = "INSERT INTO receipts (log_id, command, version, answer) VALUES (?, ?, ?, 'null')"
MOVE_TO_FRONT = f"UPDATE members SET listed_at = ? WHERE log_id = ? AND {NOT_AT_FRONT}"


def save_in_sqlite(connection: Connection, appends: list[Append]) -> list[bool]:
    """Says of each whether it was saved."""
    execute, saved = driver_of(connection).execute, []
    for append in appends:
        log_id, command, version, now = append.log_id, append.command, append.version, append.now
        values = version, now, append.summary, log_id, append.expected, command
        saved.append(execute(ADVANCE, values).rowcount > 0)
        if saved[-1]:
            for number, body in enumerate(append.bodies, append.expected + 1):
                execute(ADD_EVENT, (log_id, number, body))
            if command:
                execute(ADD_RECEIPT, (log_id, command, version))
            execute(MOVE_TO_FRONT, (now, log_id))
    return saved


# The same for a whole batch in one statement, since each costs a trip over the network. Every
# table is also filtered by the array of ids, so that the plan is an index scan at any size.
SAVE_ALL = f"""
    WITH asked AS (
        SELECT * FROM json_to_recordset(%(appends)s::json) AS asked (
            place int, id text, expected int, reached int, bodies text[],
            command text, summary text, now float8
        )
    ), locked AS (
        SELECT id FROM logs WHERE id = ANY(ARRAY(SELECT id FROM asked))
        ORDER BY id COLLATE "C" FOR NO KEY UPDATE
    ), saved AS (
        UPDATE logs SET version = reached, updated_at = asked.now,
            summary = coalesce(asked.summary, logs.summary)
        FROM asked
        WHERE logs.id = ANY(ARRAY(SELECT id FROM locked))
        AND logs.id = asked.id AND logs.version = expected
        AND (SELECT 1 FROM receipts WHERE log_id = asked.id AND command = asked.command) IS NULL
        RETURNING asked.*
    ), added_events AS (
        INSERT INTO events (log_id, version, body) SELECT id, expected + number, body
        FROM saved, unnest(bodies) WITH ORDINALITY AS each (body, number)
    ), added_receipts AS (
        INSERT INTO receipts (log_id, command, version, answer)
        SELECT id, command, reached, 'null' FROM saved WHERE command IS NOT NULL
    ), moved_to_front AS (
        UPDATE members SET listed_at = saved.now FROM saved
        WHERE log_id = ANY(ARRAY(SELECT id FROM saved)) AND log_id = saved.id AND {NOT_AT_FRONT}
    )
    SELECT place FROM saved
"""


def save_in_postgres(connection: Connection, appends: list[Append]) -> list[bool]:
    rows = [
        {
            "place": place,
            "id": append.log_id,
            "expected": append.expected,
            "reached": append.version,
            "bodies": append.bodies,
            "command": append.command,
            "summary": append.summary,
            "now": append.now,
        }
        for place, append in enumerate(appends)
    ]
    saved = set(connection.exec_driver_sql(SAVE_ALL, {"appends": encode(rows)}).scalars())
    return [place in saved for place in range(len(appends))]
