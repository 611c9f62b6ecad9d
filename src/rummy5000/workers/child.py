"""The inside of a `ChildProcess`: read a job, run it, write the outcome."""

import contextlib
import marshal
import os
import pickle
import queue
import signal
import sys
import threading
from typing import IO


def write_frame(pipe: IO[bytes], data: bytes) -> None:
    """`marshal.load` reads it back whole, or raises `EOFError` once the writer has gone."""
    marshal.dump(data, pipe)
    pipe.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows sends Ctrl-C here too
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    if sys.platform == "linux" and (most_bytes := int(sys.argv[2])):
        import resource  # only Linux both has this limit and enforces it

        with contextlib.suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))
    incoming, outgoing = _claim_standard_streams()
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, jobs), daemon=True).start()
    try:
        while True:
            write_frame(outgoing, _outcome_of(jobs.get()))
    except BrokenPipeError:
        os._exit(0)


def _outcome_of(job: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(job)
        return pickle.dumps((True, function(*arguments)))
    except Exception as error:
        return pickle.dumps((False, type(error).__name__))


def _claim_standard_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Keep the pipes private: what a job prints goes to standard error, and it reads nothing."""
    incoming = os.fdopen(os.dup(0), "rb")
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return incoming, outgoing


def _listen(incoming: IO[bytes], jobs: queue.SimpleQueue[bytes]) -> None:
    try:
        while True:
            jobs.put(marshal.load(incoming))
    finally:
        os._exit(0)  # the parent has gone, and a job that hangs must not outlive it
