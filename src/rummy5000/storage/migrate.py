"""Bring a database up to this version's schema, or refuse it untouched."""

import threading
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text

from rummy5000.storage.errors import NewerDatabase, StorageError

MIGRATIONS = Path(__file__).parent / "migrations"
# Listed here, oldest first, so that an ordinary start need not import Alembic.
REVISIONS = ("0001", "0002", "0003")
POSTGRES_LOCK = 5000

# Alembic keeps the migration under way in module globals.
alembic_lock = threading.Lock()


def is_current(connection: Connection) -> bool:
    """Whether the schema is this version's. Raises if it is not ours to change."""
    tables = inspect(connection).get_table_names()
    if "alembic_version" not in tables:
        if tables:
            raise StorageError("It holds another program's tables, and was left as it is.")
        return False
    revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision not in REVISIONS:
        raise NewerDatabase(
            "It was written by a newer version of rummy5000, and was left as it is. "
            "Upgrade rummy5000 to open it."
        )
    return bool(revision == REVISIONS[-1])


def migrate(writer: Engine) -> None:
    """Upgrade in one transaction. Of several servers starting at once, one does the work."""
    with writer.begin() as connection:
        # On SQLite the transaction itself is the lock.
        if connection.dialect.name == "postgresql":
            connection.execute(text("SET LOCAL statement_timeout = 0"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": POSTGRES_LOCK})
        if is_current(connection):
            return

        from alembic.command import upgrade
        from alembic.config import Config

        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        with alembic_lock:
            upgrade(config, "head")
