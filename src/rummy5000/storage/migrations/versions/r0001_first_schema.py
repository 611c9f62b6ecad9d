"""Logs, visitors and rule sets."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def log_key() -> sa.Column[str]:
    return sa.Column(
        "log_id", sa.Text, sa.ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "logs",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("code", sa.Text),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("finished", sa.Boolean, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
    )
    op.create_index("logs_by_code", "logs", ["code"], unique=True)
    op.create_table(
        "events",
        log_key(),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "receipts",
        log_key(),
        sa.Column("command", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "snapshots",
        log_key(),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("visitor_id", sa.Text, primary_key=True),
        log_key(),
        sqlite_with_rowid=False,
    )
    op.create_index("members_by_log", "members", ["log_id"])
    op.create_table(
        "visitors",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("secret_hash", sa.Text, primary_key=True),
        sa.Column("visitor_id", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "device_links",
        sa.Column("visitor_id", sa.Text, primary_key=True),
        sa.Column("token_hash", sa.Text, nullable=False),
        sa.Column("expires_at", sa.Double, nullable=False),
    )
    op.create_index("device_links_by_token", "device_links", ["token_hash"], unique=True)
    op.create_table(
        "rule_sets",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("owner", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("updated_at", sa.Double, nullable=False),
    )
    op.create_index("rule_sets_by_owner", "rule_sets", ["owner"])
