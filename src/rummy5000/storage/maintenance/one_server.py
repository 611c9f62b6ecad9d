"""One server to a SQLite file. Two would not hear of each other's moves."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

import filelock

from rummy5000.storage.engines import database_url, sqlite_path
from rummy5000.storage.errors import StorageError
from rummy5000.storage.store import refusal


class AlreadyServed(StorageError):
    """`url` is where the other server is, or empty if it has only just begun to start."""

    def __init__(self, path: Path, url: str) -> None:
        where = f", at {url}" if url else ""
        super().__init__(f"Another rummy5000 is already serving {path}{where}.")
        self.url = url


@contextlib.contextmanager
def sole_server(location: str | Path) -> Iterator[Callable[[str], object]]:
    """Hold the file, and give the way to say where. The lock ends with the process, even a kill."""
    path = sqlite_path(database_url(location))
    if path is None:
        yield lambda _: None
        return
    # A file of its own, since Windows lets nobody else read a locked one.
    address = Path(f"{path.resolve()}-address")
    lock = filelock.FileLock(f"{path.resolve()}-lock", blocking=False, thread_local=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise AlreadyServed(path, address.read_text() if address.exists() else "") from None
    except OSError as error:
        raise refusal(str(path), error) from None

    def say_where(url: str) -> None:
        with contextlib.suppress(OSError):  # a full disk must not stop the start
            address.write_text(url)

    try:
        say_where("")
        yield say_where
    finally:
        for leftover in (address, Path(lock.lock_file)):
            with contextlib.suppress(OSError):
                leftover.unlink()
        lock.release()
