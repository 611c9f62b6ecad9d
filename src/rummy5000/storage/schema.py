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
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()


def index_where_set(name: str, column: str) -> Index:
    is_set = text(f"{column} IS NOT NULL")
    return Index(name, column, sqlite_where=is_set, postgresql_where=is_set)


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
    # When something is next to happen in the game, even with nobody there.
    Column("due_at", Double),
    # When to look at it next, for what can be archived or cleared.
    Column("tidy_at", Double),
    Index("logs_by_code", "code", unique=True),
    Index("logs_by_owner", "owner"),
    index_where_set("logs_by_due_at", "due_at"),
    index_where_set("logs_by_tidy_at", "tidy_at"),
)

events = Table(
    "events",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    sqlite_with_rowid=False,
)

# A finished game's events up to `version`, compressed, in place of their rows.
archives = Table(
    "archives",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("body", LargeBinary, nullable=False),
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

# `kind` and `finished` are copies of the log's. `listed_at` puts a visitor's logs in order.
members = Table(
    "members",
    metadata,
    Column("log_id", Text, ForeignKey("logs.id", ondelete="CASCADE"), primary_key=True),
    Column("visitor_id", Text, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("finished", Boolean, nullable=False),
    Column("listed_at", Double, nullable=False),
    Index("members_in_order", "visitor_id", "finished", "listed_at", "kind"),
    sqlite_with_rowid=False,
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Text, primary_key=True),
    Column("visitor_id", Text, nullable=False),
    Column("payload", Text, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("attempts", Integer, nullable=False),
    Index("outbox_by_due_at", "due_at"),
)

# A browser that gets notifications. `id` is the hash of its address at the push service.
subscriptions = Table(
    "subscriptions",
    metadata,
    Column("id", Text, primary_key=True),
    Column("visitor_id", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("updated_at", Double, nullable=False),
    Index("subscriptions_by_visitor", "visitor_id"),
)

server_keys = Table(
    "server_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("secret", Text, nullable=False),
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
    Index("devices_by_visitor", "visitor_id"),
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
