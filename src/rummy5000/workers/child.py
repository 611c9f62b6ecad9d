"""A worker process: read a job, run it, write the outcome, until the server closes the pipe."""

import os
import pickle
import signal
import struct
import sys
from typing import BinaryIO

LENGTH = struct.Struct("!I")


def frame(content: object) -> bytes:
    data = pickle.dumps(content)
    return LENGTH.pack(len(data)) + data


def outcome_of(job: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(job)
        return frame((True, function(*arguments)))
    except Exception as error:
        # Only the kind of error: its message might name cards, and the server will log it.
        return frame((False, type(error).__name__))


def serve(jobs: BinaryIO, outcomes: BinaryIO) -> None:
    while header := jobs.read(LENGTH.size):
        outcomes.write(outcome_of(jobs.read(LENGTH.unpack(header)[0])))
        outcomes.flush()


def main() -> None:
    # Ctrl+C reaches the whole process group, and the server decides when its workers stop.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # if the server has died, go quietly
    outcomes = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a job's print() must not reach the pipe
    serve(sys.stdin.buffer, outcomes)
