"""Lists in order, archives of finished games, times that fall due, and the outbox."""

import sqlalchemy as sa
from alembic import op

from rummy5000.storage.migrations.former_holders import record_former_holders
from rummy5000.storage.migrations.versions.r0001_first_schema import log_key

revision = "0002"
down_revision = "0001"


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
