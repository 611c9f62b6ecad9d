import asyncio
import contextlib
import shutil
import sqlite3
import stat
import threading
import time
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from rummy5000.storage import migrate, schema
from rummy5000.storage.errors import NewerDatabase, StorageError
from rummy5000.storage.store import Store
from support.postgres import free_port
from support.servers import FORKS, PATIENCE, open_with_others


@contextlib.contextmanager
def connected(database):
    store = Store(database)
    try:
        with store.database.writer.begin() as connection:
            yield connection
    finally:
        store.database.disconnect()


def test_the_migrations_build_the_schema(database):
    with connected(database) as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_the_first_release_s_database_is_upgraded_with_every_row(tmp_path):
    summary = "json_remove(summary, '$.former', '$.turn', '$.slow')"  # which the upgrade adds
    kept = {
        "logs": f"id, kind, owner, code, version, finished, {summary}, created_at, updated_at",
    } | dict.fromkeys(("events", "receipts", "snapshots", "visitors", "devices", "rule_sets"), "*")
    queries = [f"SELECT {columns} FROM {table}" for table, columns in kept.items()]
    queries.append("SELECT visitor_id, log_id FROM members WHERE visitor_id NOT LIKE 'watched:%'")
    path = shutil.copyfile(Path(__file__).parents[1] / "fixtures/v1/rummy5000.db", tmp_path / "old")
    with contextlib.closing(sqlite3.connect(path)) as old:
        before = [set(old.execute(query)) for query in queries]
    with connected(path) as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
        assert [set(map(tuple, connection.execute(text(query)))) for query in queries] == before
    assert all(before)


def test_every_migration_is_listed():
    newest_first = ScriptDirectory(migrate.MIGRATIONS).walk_revisions()
    assert tuple(script.revision for script in newest_first)[::-1] == migrate.REVISIONS


def test_two_servers_may_migrate_at_the_same_moment(database):
    start = FORKS.Barrier(2)
    racers = [FORKS.Process(target=open_with_others, args=(database, start)) for _ in range(2)]
    for racer in racers:
        racer.start()
    for racer in racers:
        racer.join(PATIENCE)
    assert [racer.exitcode for racer in racers] == [0, 0]
    with connected(database) as connection:
        revisions = connection.scalars(text("SELECT version_num FROM alembic_version")).all()
    assert revisions == [migrate.REVISIONS[-1]]


def test_a_database_from_a_newer_version_is_refused(database):
    with connected(database) as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(NewerDatabase, match="newer version of rummy5000"):
        Store(database)


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE alembic_version AS SELECT '9999' AS version_num", "newer version"),
        ("CREATE TABLE recipes (name)", "another program's tables"),
    ],
)
def test_a_refused_file_is_untouched(tmp_path, script, cause):
    path = tmp_path / "theirs.db"
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        Store(path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_a_new_file_is_private_and_durable(tmp_path):
    path = tmp_path / "Zoë's 100% games?" / "new.db"
    with connected(path) as connection:
        assert connection.scalar(text("PRAGMA journal_mode")) == "wal"
        assert connection.scalar(text("PRAGMA synchronous")) == 2
        assert connection.scalar(text("PRAGMA fullfsync")) == 1  # which only macOS acts on
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_place_that_cannot_be_opened_is_explained(tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Not a database, but longer than a database's header. " * 10)
    for location, cause in [
        (notes, "not a database"),
        (notes / "inside.db", "cannot be written"),
        (tmp_path, "Is a directory"),
        ("sqlite://", "needs a file's path"),
        ("mysql://127.0.0.1/cards", "mysql database is not supported"),
        ("postgresql://ann:hunter2@127.0.0.1:port/cards", "cannot be read"),
        (f"postgres://ann:hunter2@127.0.0.1:{free_port()}/cards?password=hunter2", "refused"),
    ]:
        with pytest.raises(StorageError, match=cause) as refusal:
            Store(location)
        assert "hunter2" not in str(refusal.value)


@pytest.mark.anyio
async def test_closing_waits_for_a_read_and_so_leaves_one_file(tmp_path):
    began = threading.Event()

    def slow_read(connection):
        connection.execute(text("SELECT count(*) FROM logs")).all()
        began.set()
        time.sleep(0.05)

    async with Store(tmp_path / "games.db") as store:
        reading = asyncio.ensure_future(store.database.read(slow_read))
        await asyncio.to_thread(began.wait)
        reading.cancel()
    assert [path.name for path in tmp_path.iterdir()] == ["games.db"]
