"""The process in which bots run. `supervisor` starts it, and kills it if a bot hangs.

Standard input brings pickles: a match, then game numbers. Standard output answers each: None or an
`ArenaError` for the match, a result for a game. Every move also goes to the journal file, which is
how the supervisor knows that play goes on, and whom to blame when it does not.
"""

import os
import pickle
import queue
import signal
import sys
import threading
from pathlib import Path
from typing import Any, BinaryIO

from rummy5000.arena.entrants import ArenaError
from rummy5000.arena.match import Match
from rummy5000.arena.referee import Referee


def serve(journal_path: Path) -> None:
    # Windows sends Ctrl-C here too, where it would look like a bot's crash.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = _claim_standard_streams()
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    def answer(message: object) -> None:
        pickle.dump(message, outgoing)
        outgoing.flush()

    match: Match = requests.get()
    try:
        makers = [entrant.load() for entrant in match.entrants]
    except ArenaError as error:
        answer(error)
        return
    answer(None)

    with journal_path.open("ab", buffering=0) as journal:

        def note_move(move: str) -> None:
            journal.write(" ".join(move.split()).encode() + b"\n")

        while True:
            answer(Referee(match, requests.get()).play(makers, note_move))


def _claim_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Keep the pipes for ourselves: what a bot prints goes to standard error, and it reads EOF."""
    incoming = os.fdopen(os.dup(0), "rb")
    outgoing = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return incoming, outgoing


def _listen(incoming: BinaryIO, requests: queue.SimpleQueue[Any]) -> None:
    try:
        while True:
            requests.put(pickle.load(incoming))
    finally:
        # The supervisor has gone, and a hung bot must not outlive it.
        os._exit(0)


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
