"""The load generator, run small. Its timings mean nothing here; its bookkeeping must be right."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]


def test_it_plays_a_late_round_on_copies_of_a_game():
    options = "long-game --tables 2 --late-round 3 --seconds 1 --interval 0.1"
    command = [sys.executable, "-m", "benchmarks.load", *options.split()]
    run = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    assert run.stderr == ""
    lines = [line for line in run.stdout.splitlines() if line.startswith("|")]
    heading, _, *rows = ([cell.strip() for cell in line.split("|")] for line in lines)
    measured = [dict(zip(heading, row, strict=True)) for row in rows]
    assert [(row["from round"], row["faults"]) for row in measured] == [("2", "0"), ("3", "0")]


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_it_notices_a_lost_move(tmp_path, monkeypatch, anyio_backend):
    monkeypatch.syspath_prepend(CHECKOUT)
    from benchmarks.load.server import serving
    from benchmarks.load.trial import leave, start_tables, tables_in_dispute

    database = tmp_path / "load.db"
    async with serving(database) as server:
        parties = await start_tables(server, 2)
        await asyncio.gather(*(party.play(0.012, last_round=1) for party in parties))
        assert (await server.reading()).tables == 2
        await leave(parties)
    assert await tables_in_dispute(database, parties) == 0

    with closing(sqlite3.connect(database)) as connection, connection:
        position, _, _ = max(parties[0].acknowledged)
        lose = "DELETE FROM events WHERE log_id = ? AND version > ?"
        connection.execute(lose, (parties[0].table, position))
    assert await tables_in_dispute(database, parties) == 1
