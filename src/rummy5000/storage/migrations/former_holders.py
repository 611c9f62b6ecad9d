"""Gives the rounds of stored games back to whoever played them, and notes who only passed by."""

import json
from collections.abc import Sequence

import sqlalchemy as sa

from rummy5000.ports.logs import mentions
from rummy5000.storage.keys import encode
from rummy5000.table.fold.entries import fold
from rummy5000.table.holders import listed_by, passers_by
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.state import Table
from rummy5000.table.summary import write_summary

# The tables as revision 0002 has them, which is why this does not use schema.py.
# The latest games in play are read too, to say whose turn it is. The rest say at their next turn.
TO_READ = sa.text(
    "SELECT id, summary FROM logs WHERE kind = 'table' AND id IN "
    "(SELECT log_id FROM events WHERE body LIKE '%seat_given%' "
    "OR body LIKE '%arranged%' OR body LIKE '%requested%') "
    "UNION SELECT * FROM (SELECT id, summary FROM logs WHERE kind = 'table' AND NOT finished "
    "ORDER BY updated_at DESC LIMIT 500) AS latest"
)
EVENTS = sa.text("SELECT body FROM events WHERE log_id = :id ORDER BY version")
SET_SUMMARY = sa.text("UPDATE logs SET summary = :summary WHERE id = :id")
ADD_MEMBER = sa.text(
    "INSERT INTO members SELECT id, CAST(:visitor AS TEXT), kind, finished, updated_at "
    "FROM logs WHERE id = :id"
)


def record_former_holders(connection: sa.Connection) -> None:
    for log_id, summary in connection.execute(TO_READ).all():
        bodies = connection.scalars(EVENTS, {"id": log_id}).all()
        try:
            table, passed = fold_noting_passers_by(bodies)
        except ValueError:
            continue  # one damaged game must not keep the server from all the rest
        summary = encode(json.loads(summary) | write_summary(table))
        connection.execute(SET_SUMMARY, {"id": log_id, "summary": summary})
        for visitor in (listed_by(table) - table.visitors).union(map(mentions, passed)):
            connection.execute(ADD_MEMBER, {"id": log_id, "visitor": visitor})


def fold_noting_passers_by(bodies: Sequence[str]) -> tuple[Table, set[str]]:
    entries = [read_entry(json.loads(body)) for body in bodies]
    table, passed = fold(entries[:1]), set[str]()
    for entry in entries[1:]:
        before, table = table, fold([entry], table)
        passed |= passers_by(before, table)
    return table, passed - listed_by(table)
