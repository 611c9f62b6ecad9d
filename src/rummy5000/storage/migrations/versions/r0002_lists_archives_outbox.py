"""Lists in order, archives of finished games, times that fall due, and the outbox."""

import json
from collections.abc import Sequence

import sqlalchemy as sa
from alembic import op

from rummy5000.ports.logs import mentions
from rummy5000.storage.keys import encode
from rummy5000.storage.migrations.versions.r0001_first_schema import log_key
from rummy5000.table.fold.entries import fold
from rummy5000.table.holders import listed_by, passers_by
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.state import Table
from rummy5000.table.summary import write_summary

revision = "0002"
down_revision = "0001"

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


def upgrade() -> None:
    for name in ("due_at", "tidy_at"):
        op.add_column("logs", sa.Column(name, sa.Double))
        is_set = sa.text(f"{name} IS NOT NULL")
        op.create_index(
            f"logs_by_{name}", "logs", [name], sqlite_where=is_set, postgresql_where=is_set
        )
    op.execute("UPDATE logs SET tidy_at = updated_at")
    op.create_index("logs_by_owner", "logs", ["owner"])
    op.create_index("devices_by_visitor", "devices", ["visitor_id"])
    rebuild_members()
    record_former_holders(op.get_bind())
    op.create_table(
        "archives",
        log_key(),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("body", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("payload", sa.Text, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("attempts", sa.Integer, nullable=False),
    )
    op.create_index("outbox_by_due_at", "outbox", ["due_at"])
    op.create_table(
        "subscriptions",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
    )
    op.create_index("subscriptions_by_visitor", "subscriptions", ["visitor_id"])
    op.create_table(
        "server_keys",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("secret", sa.Text, nullable=False),
    )


def rebuild_members() -> None:
    """SQLite cannot add a column that is required and has no default."""
    op.execute("CREATE TABLE old_members AS SELECT visitor_id, log_id FROM members")
    op.drop_table("members")
    op.create_table(
        "members",
        log_key(),
        sa.Column("visitor_id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("listed_at", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO members SELECT log_id, visitor_id, kind, finished, updated_at "
        "FROM old_members JOIN logs ON logs.id = log_id"
    )
    op.drop_table("old_members")
    op.create_index("members_in_order", "members", ["visitor_id", "finished", "listed_at", "kind"])


def record_former_holders(connection: sa.Connection) -> None:
    """Give each round back to whoever played it, and note who only passed by."""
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
