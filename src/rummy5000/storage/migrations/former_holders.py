"""Gives the rounds of stored games back to whoever played them."""

import json

import sqlalchemy as sa

from rummy5000.storage.keys import encode
from rummy5000.table.fold.entries import fold
from rummy5000.table.holders import listed_by
from rummy5000.table.model.events import read_entry
from rummy5000.table.summary import write_holders

# The tables as revision 0002 has them, which is why this does not use schema.py.
CHANGED_HANDS = sa.text(
    "SELECT id, summary FROM logs WHERE kind = 'table' AND id IN "
    "(SELECT log_id FROM events WHERE body LIKE '%seat_given%')"
)
EVENTS = sa.text("SELECT body FROM events WHERE log_id = :id ORDER BY version")
SET_SUMMARY = sa.text("UPDATE logs SET summary = :summary WHERE id = :id")
ADD_MEMBER = sa.text(
    "INSERT INTO members SELECT id, CAST(:visitor AS TEXT), kind, finished, updated_at "
    "FROM logs WHERE id = :id"
)


def record_former_holders(connection: sa.Connection) -> None:
    for log_id, summary in connection.execute(CHANGED_HANDS).all():
        bodies = connection.scalars(EVENTS, {"id": log_id}).all()
        try:
            table = fold(read_entry(json.loads(body)) for body in bodies)
        except ValueError:
            continue  # one damaged game must not keep the server from all the rest
        summary = encode(json.loads(summary) | write_holders(table))
        connection.execute(SET_SUMMARY, {"id": log_id, "summary": summary})
        for visitor in listed_by(table) - table.visitors:
            connection.execute(ADD_MEMBER, {"id": log_id, "visitor": visitor})
