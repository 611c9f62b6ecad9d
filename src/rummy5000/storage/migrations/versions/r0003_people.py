"""People with several browsers, games with one open leg, and the games that each person watches."""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from rummy5000.ports.logs import is_id, watched_by
from rummy5000.storage.keys import encode
from rummy5000.storage.people.people import join_people

revision = "0003"
down_revision = "0002"

ROOMS = sa.text("SELECT id, summary FROM logs WHERE kind = 'room' ORDER BY created_at")
SET_SUMMARY = sa.text("UPDATE logs SET summary = :summary WHERE id = :id")
UNLIST = sa.text("DELETE FROM members WHERE log_id = :id AND visitor_id = :visitor")
LIST = sa.text(
    "INSERT INTO members SELECT id, CAST(:visitor AS TEXT), kind, finished, updated_at "
    "FROM logs WHERE id = :id ON CONFLICT DO NOTHING"
)
OPEN_TABLES = "SELECT * FROM logs WHERE kind = 'table' AND NOT finished"
MOVED_PADS = sa.text(
    """SELECT * FROM logs WHERE kind = 'scorepad' AND summary LIKE '%"from_table":"%' """
    "ORDER BY updated_at DESC"
)
ADD_EVENT = "INSERT INTO events (log_id, version, body) VALUES (:id, :version, :entry)"
CLOSE_LOG = """UPDATE logs SET version = version + 1, finished = true, code = NULL, due_at = NULL,
    tidy_at = updated_at, summary = :summary WHERE id = :id"""
OPENING = "log_id = :id AND version = 1"


def upgrade() -> None:
    connection = op.get_bind()
    join_browsers(connection)
    close_moved_tables(connection)
    watch_games(connection)


def join_browsers(connection: sa.Connection) -> None:
    """Those that a room knew as one member become one person."""
    for room_id, summary in connection.execute(ROOMS).all():
        room = json.loads(summary)
        for member in room["everyone"]:
            member["visitor"], *later = browsers = member.pop("visitors")
            join_people(connection, browsers)
            for visitor in later:
                connection.execute(UNLIST, {"id": room_id, "visitor": visitor})
        connection.execute(SET_SUMMARY, {"id": room_id, "summary": encode(room)})


def close_moved_tables(connection: sa.Connection) -> None:
    """A table where nothing has been scored since its game went on on paper.

    One that others share stays open unless the scorepad was used, since nobody asked them.
    """

    def run(statement: str, **values: object) -> sa.CursorResult[Any]:
        return connection.execute(sa.text(statement), values)

    for pad in connection.execute(MOVED_PADS).all():
        on_paper = json.loads(pad.summary)
        table = run(f"{OPEN_TABLES} AND id = :id", id=on_paper["from_table"]).first()
        if table is None or (online := json.loads(table.summary))["totals"] != on_paper["start"]:
            continue
        visitors = online["visitors"]
        if set(visitors) - {None, pad.owner} and not on_paper["scores"]:
            continue
        seat = visitors.index(pad.owner) if pad.owner in visitors else 0
        moved = {"type": "moved", "scorepad": pad.id, "seat": seat}
        entry = encode({"time": round(table.updated_at * 1000), "events": [moved]})
        summary = encode(online | {"status": "finished", "turn": None, "scorepad": pad.id})
        run(ADD_EVENT, id=table.id, version=table.version + 1, entry=entry)
        run(CLOSE_LOG, id=table.id, summary=summary)
        run("UPDATE members SET finished = true WHERE log_id = :id", id=table.id)

        own = [None if n in online.get("companions", ()) else v for n, v in enumerate(visitors)]
        opening = run(f"SELECT body FROM events WHERE {OPENING}", id=pad.id).scalar_one()
        body = encode(json.loads(opening) | {"visitors": own})
        run(f"UPDATE events SET body = :body WHERE {OPENING}", id=pad.id, body=body)
        connection.execute(
            SET_SUMMARY, {"id": pad.id, "summary": encode(on_paper | {"visitors": own})}
        )
        for visitor in filter(None, own):
            if not is_id(visitor):  # which stands for someone who was erased
                connection.execute(LIST, {"id": pad.id, "visitor": visitor})


def watch_games(connection: sa.Connection) -> None:
    """Each shared or slow game in play for its players, and a room's lobby for its members."""
    rooms = {f"room:{key}": json.loads(room) for key, room in connection.execute(ROOMS)}
    lists = sa.text("SELECT visitor_id FROM members WHERE log_id = :id")
    for table in connection.execute(sa.text(OPEN_TABLES)).all():
        summary = json.loads(table.summary)
        if not (summary["friends"] or summary.get("slow")):
            continue
        watching = set(filter(None, summary["visitors"]))
        if summary["status"] == "lobby":
            for name in rooms.keys() & connection.scalars(lists, {"id": table.id}).all():
                watching |= {m["visitor"] for m in rooms[name]["everyone"] if m["status"] == "in"}
        for visitor in watching:
            connection.execute(LIST, {"id": table.id, "visitor": watched_by(visitor)})
