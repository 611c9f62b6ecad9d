"""The database's tables. A change here needs a migration, and a test holds the two together.

Whatever a person typed is kept as ASCII JSON in a text column, so both databases give back
exactly what they were given, NULs and broken surrogates included.
"""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

logs = Table(
    "logs",
    metadata,
    Column("id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("owner", Text, nullable=False),
    Column("code", Text),
    Column("version", Integer, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("summary", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("updated_at", Double, nullable=False),
    Index("logs_by_code", "code", unique=True),
)

events = Table(
    "events",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

receipts = Table(
    "receipts",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True),
    Column("command", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    Column("answer", Text, nullable=False),
    sqlite_with_rowid=False,
)

# Apart from `logs`, so that a move does not rewrite the snapshot along with the version.
snapshots = Table(
    "snapshots",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", Text, nullable=False),
)

members = Table(
    "members",
    metadata,
    Column("visitor_id", Text, primary_key=True),
    Column("log_id", Text, ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True),
    Index("members_by_log", "log_id"),
    sqlite_with_rowid=False,
)

visitors = Table(
    "visitors",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
)

devices = Table(
    "devices",
    metadata,
    Column("secret_hash", Text, primary_key=True),
    Column("visitor_id", Text, nullable=False),
    Column("created_at", Double, nullable=False),
)

device_links = Table(
    "device_links",
    metadata,
    Column("visitor_id", Text, primary_key=True),
    Column("token_hash", Text, nullable=False),
    Column("expires_at", Double, nullable=False),
    Index("device_links_by_token", "token_hash", unique=True),
)

rule_sets = Table(
    "rule_sets",
    metadata,
    Column("id", Text, primary_key=True),
    Column("owner", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("rules", Text, nullable=False),
    Column("updated_at", Double, nullable=False),
    Index("rule_sets_by_owner", "owner"),
)
