"""The browsers that a room knew as one member become one person."""

import json

import sqlalchemy as sa
from alembic import op

from rummy5000.storage.keys import encode
from rummy5000.storage.people.people import group_browsers, ids_of

revision = "0003"
down_revision = "0002"

ROOMS = sa.text("SELECT id, summary FROM logs WHERE kind = 'room' ORDER BY created_at")
SET_SUMMARY = sa.text("UPDATE logs SET summary = :summary WHERE id = :id")
UNLIST = sa.text("DELETE FROM members WHERE log_id = :id AND visitor_id = :visitor")


def upgrade() -> None:
    connection = op.get_bind()
    for room_id, summary in connection.execute(ROOMS).all():
        room = json.loads(summary)
        for member in room["everyone"]:
            member["visitor"], *later = browsers = member.pop("visitors")
            ids = (each for browser in browsers for each in ids_of(connection, browser))
            group_browsers(connection, [*dict.fromkeys(ids)])
            for visitor in later:
                connection.execute(UNLIST, {"id": room_id, "visitor": visitor})
        connection.execute(SET_SUMMARY, {"id": room_id, "summary": encode(room)})
