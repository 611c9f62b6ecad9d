"""Spreads a match over a Dask cluster. Needs the `cluster` extra."""

import contextlib
import logging
from collections.abc import Generator
from typing import Any

import distributed

from rummy5000.arena.entrants import ArenaError
from rummy5000.arena.match import GameResult, Match
from rummy5000.arena.supervisor import Supervisor

CONNECT_SECONDS = 10
# A batch pays for starting one process, and is played again in full if its worker dies.
BATCHES_FOR_A_THREAD = 8
LARGEST_BATCH = 100


def play_on_cluster(match: Match, address: str) -> Generator[GameResult, None, None]:
    """Yield the results that `play_locally` would. Dask replays what a lost worker held."""
    dask: Any = distributed  # its functions are not annotated
    try:
        # Dask would retry an address that can never work until its time ran out.
        dask.comm.get_address_host_port(address)
    except ValueError:
        raise ArenaError(f"{address!r} is no scheduler's address, as tcp://HOST:8786 is") from None
    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ArenaError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            logging.getLogger(__name__).warning("The scheduler has no workers yet; waiting.")
            threads = 1
        size = max(1, min(LARGEST_BATCH, match.games // (threads * BATCHES_FOR_A_THREAD)))
        numbers = range(match.games)
        batches = [numbers[start : start + size] for start in numbers[::size]]
        futures = client.map(play_batch, batches, match=match, pure=False)
        try:
            for future in dask.as_completed(futures, loop=client.loop):
                yield from future.result()
        except ArenaError:
            raise
        except Exception as error:
            raise ArenaError(f"the cluster failed: {type(error).__name__}: {error}") from error


def play_batch(numbers: range, match: Match) -> list[GameResult]:
    with contextlib.closing(Supervisor(match)) as supervisor:
        return [supervisor.play(number) for number in numbers]
