"""Copy a SQLite database as it stands at one moment, while a server goes on writing to it."""

import contextlib
import os
import sqlite3
import tempfile
from pathlib import Path

from rummy5000.storage.engines import PATIENCE_SECONDS, database_url, sqlite_path
from rummy5000.storage.errors import StorageError


def back_up(location: str | Path, copy: Path) -> None:
    """Write a single file at `copy`, whole or not at all. Nothing is ever overwritten."""
    source = sqlite_path(database_url(location))
    if source is None:
        raise StorageError("This copies SQLite files. Back up PostgreSQL with pg_dump.")
    try:
        if not source.is_file():
            raise StorageError(f"There is no database at {source}.")
        if copy.exists():
            raise StorageError(f"{copy} already exists. Choose another name.")
        with tempfile.TemporaryDirectory(dir=copy.parent, prefix=".rummy5000-") as folder:
            draft = Path(folder, "draft.db")
            draft.touch(0o600)
            write_copy(source, draft)
            draft.replace(copy)
    except OSError as error:
        raise StorageError(f"Cannot copy {source} to {copy}: {error.strerror}.") from None
    except sqlite3.Error as error:
        raise StorageError(f"Cannot copy {source} to {copy}: {error}.") from None


def write_copy(source: Path, draft: Path) -> None:
    reading = sqlite3.connect(f"{source.as_uri()}?mode=ro", uri=True, timeout=PATIENCE_SECONDS)
    with contextlib.closing(reading):
        # One read transaction, which in WAL mode holds up no writer.
        reading.execute("VACUUM INTO ?", (str(draft),))
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
