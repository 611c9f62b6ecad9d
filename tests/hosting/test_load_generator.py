"""The load generator, run small. Its timings mean nothing here; its bookkeeping must be right."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path


def test_it_plays_real_games_and_notices_a_lost_move(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2])
    from benchmarks.load.copies import copy_table
    from benchmarks.load.measurements import play_through
    from benchmarks.load.server import serving
    from benchmarks.load.trial import leave, run_trial, start_tables, tables_in_dispute

    database = tmp_path / "load.db"

    async def play():
        async with serving(database) as server:
            parties = await start_tables([server], 2)
            await asyncio.gather(*(play_through(party, last_round=1) for party in parties))
            trial = await run_trial([server], parties, seconds=0.5, interval=0.05)
            assert (await server.reading()).tables == 2
            await leave(parties)
        assert not trial.faults
        assert trial.megabytes > 0
        return parties

    first, second = parties = asyncio.run(play())
    (second.table,) = copy_table(database, second.table, 1)
    assert asyncio.run(tables_in_dispute(database, parties)) == 0

    with closing(sqlite3.connect(database)) as connection, connection:
        position, _, _ = max(first.acknowledged)
        lose = "DELETE FROM events WHERE log_id = ? AND version > ?"
        connection.execute(lose, (first.table, position))
    assert asyncio.run(tables_in_dispute(database, parties)) == 1
