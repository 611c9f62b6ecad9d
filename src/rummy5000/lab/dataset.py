"""Rounds as arrays to learn from: a row for each decision that had more than one legal move.

A data set is made a shard at a time, in any process, so it never has to fit in memory.
"""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from rummy5000.bots import Bot
from rummy5000.engine.core.legal import legal_moves
from rummy5000.engine.round import Round
from rummy5000.engine.rules import Rules
from rummy5000.lab.encoder import Encoder, round_rewards

SHARD_ROUNDS = 20
_TYPES = {"observation": np.float32, "action_mask": np.int8, "reward": np.float32}
_TYPES |= dict.fromkeys(("action", "seat", "round"), np.int64)


class Deal(NamedTuple):
    dealer: int
    seed: int
    bot_seeds: list[int]


class Shard(NamedTuple):
    """Each column's bytes, compressed. Its rounds are numbered from 0."""

    rounds: int
    rows: int
    columns: dict[str, bytes]


def deals(rounds: int, players: int, seed: int) -> Iterator[list[Deal]]:
    """Those of each shard of self-play."""
    rng = Random(seed)
    for first in range(0, rounds, SHARD_ROUNDS):
        yield [
            Deal(n % players, rng.getrandbits(64), [rng.getrandbits(32) for _ in range(players)])
            for n in range(first, min(first + SHARD_ROUNDS, rounds))
        ]


def self_play(make_bot: Callable[[int], Bot], rules: Rules, deal: Deal) -> Round:
    bots = [make_bot(seed) for seed in deal.bot_seeds]
    round_ = Round.shuffled(len(bots), deal.dealer, deal.seed, rules)
    while (seat := round_.to_move) is not None:
        round_.play(bots[seat].choose(round_.view(seat)))
    return round_


def shard_of(rounds: list[Round], encoder: Encoder) -> Shard:
    """The rounds are over, and have the encoder's players and rules."""
    columns: dict[str, list[Any]] = defaultdict(list)
    for number, round_ in enumerate(rounds):
        dealt = Round(round_.players, round_.dealer, round_.deck, round_.rules, round_.totals)
        watched, rewards = encoder.watch(dealt), round_rewards(round_.scores())
        for seat, move in round_.moves:
            if len(legal_moves(watched.position)) > 1:
                [observation], [mask] = encoder.rows([watched], [seat])
                columns["observation"].append(observation)
                columns["action_mask"].append(mask)
                columns["reward"].append(rewards[seat])
                columns["action"].append(encoder.number(move, watched))
                columns["seat"].append(seat)
                columns["round"].append(number)
            watched.apply(move.code)
    packed = {
        name: zlib.compress(np.array(columns[name], kind).tobytes(), level=1)
        for name, kind in _TYPES.items()
    }
    return Shard(len(rounds), len(columns["round"]), packed)


def write(path: Path, shards: Iterable[Shard], encoder: Encoder) -> tuple[int, int]:
    """Replace the file once all is written, and return its numbers of rounds and rows.

    An array's length comes before its data, so the shards wait on disk until it is known.
    """
    widths = {"observation": (len(encoder.low),), "action_mask": (encoder.action_count,)}
    with TemporaryDirectory(dir=path.parent) as name, ExitStack() as files:
        spool, finished = files.enter_context(Path(name, "spool").open("w+b")), Path(name, "npz")
        count = rounds = rows = 0
        for shard in shards:
            pickle.dump((rounds, shard.columns), spool)
            count, rounds, rows = count + 1, rounds + shard.rounds, rows + shard.rows
        if not rounds:
            raise ValueError("there is no finished round to learn from")
        with ZipFile(finished, "w", ZIP_DEFLATED) as archive:
            for column, kind in _TYPES.items():
                shape = (rows, *widths.get(column, ()))
                header = {"descr": np.dtype(kind).str, "fortran_order": False, "shape": shape}
                with archive.open(f"{column}.npy", "w", force_zip64=True) as array:
                    np.lib.format.write_array_header_1_0(array, header)
                    spool.seek(0)
                    for _ in range(count):
                        earlier_rounds, columns = pickle.load(spool)
                        values = np.frombuffer(zlib.decompress(columns[column]), kind)
                        array.write((values + earlier_rounds if column == "round" else values).data)
        finished.replace(path)
    return rounds, rows
