import asyncio

import pytest

from rummy5000.ports.news import Changed, Missed, Signal
from rummy5000.storage.errors import StorageError
from rummy5000.storage.logs import listener
from rummy5000.storage.store import Store
from support.postgres import shared_postgres
from support.servers import PATIENCE

pytestmark = pytest.mark.anyio


async def test_a_full_disk_saves_nothing_and_announces_nothing(tmp_path):
    async with Store(tmp_path / "test.db") as store:

        def allow_pages(count):
            pragma = f"PRAGMA max_page_count = {count}"
            return store.database.write(lambda c: c.exec_driver_sql(pragma).all())

        log = await store.logs.create("table", "ann")
        heard = []
        store.news.subscribe(log.id, heard.append)
        events = [{"small": 1}, {"large": "x" * 100_000}]
        await allow_pages(1)
        with pytest.raises(StorageError, match="disk is full"):
            await store.logs.append(log.id, 0, events, command_id="c1")
        assert await store.logs.read(log.id) == heard == []

        await allow_pages(100_000)
        assert await store.logs.append(log.id, 0, events, command_id="c1")
        assert await store.logs.read(log.id) == events


@pytest.mark.full
async def test_news_crosses_between_servers_and_resumes_after_a_database_crash():
    postgres = shared_postgres()
    url = postgres.new_database()
    async with Store(url) as here:
        log = await here.logs.create("table", "ann")
        there, heard = Store(url), asyncio.Queue()
        there.news.subscribe(log.id, heard.put_nowait)
        async with there:
            assert await heard.get() == Missed()
            await here.logs.append(log.id, 0, [{"n": 1}])
            assert await heard.get() == Changed(1)
            here.news.signal(log.id, {"present": [0]})
            assert await heard.get() == Signal({"present": [0]})

            postgres.crash()
            try:
                assert await heard.get() == Missed()
                with pytest.raises(StorageError, match="cannot reach its database"):
                    await here.logs.append(log.id, 1, [{"n": 2}])
                with pytest.raises(StorageError, match="cannot reach its database"):
                    await there.health.check()
            finally:
                postgres.start()

            assert await heard.get() == Missed()
            await here.logs.append(log.id, 1, [{"n": 2}])
            assert await heard.get() == Changed(2)
            assert await there.logs.read(log.id) == [{"n": 1}, {"n": 2}]


@pytest.mark.full
async def test_a_server_hears_only_of_its_own_logs_and_leaves_those_it_has_done_with(monkeypatch):
    monkeypatch.setattr(listener, "LEAVE_EVERY_SECONDS", 0.05)
    url = shared_postgres().new_database()
    async with Store(url) as here, Store(url) as there:
        followed, other = [await here.logs.create("table", "ann") for _ in range(2)]
        heard, left, notices = [], asyncio.Queue(), asyncio.Queue()
        hear = there.news.heard
        monkeypatch.setattr(there.news, "heard", lambda *both: (heard.append(both[0]), hear(*both)))
        monkeypatch.setattr(there.news, "left", left.put_nowait)
        unsubscribe = there.news.subscribe(followed.id, notices.put_nowait)
        assert await notices.get() == Missed()

        for log in (other, followed):
            await here.logs.append(log.id, 0, [{}])
        assert await notices.get() == Changed(1)
        assert set(heard) == {followed.id}
        unsubscribe()
        assert await left.get() == followed.id


@pytest.mark.full
async def test_a_server_that_starts_to_follow_in_mid_play_misses_no_move():
    """It reads only when it is told to, so a write that was wrongly kept quiet leaves it behind."""
    url = shared_postgres().new_database()

    async def join_after(moves):
        log, notices = await here.logs.create("table", "ann"), asyncio.Queue()
        here.news.subscribe(log.id, notices.put_nowait)
        assert await notices.get() == Missed()
        notices = asyncio.Queue()

        async def follow():
            known = 0
            while known < 6:
                await notices.get()
                known = (await there.logs.info(log.id)).version

        following = asyncio.create_task(follow())
        for version in range(6):
            if version == moves:
                there.news.subscribe(log.id, notices.put_nowait)
            await here.logs.append(log.id, version, [{}])
        await following

    async with Store(url) as here, Store(url) as there, asyncio.timeout(PATIENCE):
        for moves in [*range(6)] * 3:
            await join_after(moves)


@pytest.mark.full
async def test_two_servers_writing_the_same_logs_in_opposite_orders_do_not_deadlock():
    url = shared_postgres().new_database()
    async with Store(url) as here, Store(url) as there:
        logs = await asyncio.gather(*(here.logs.create("table", "ann") for _ in range(60)))
        await there.logs.create("table", "bob")
        receipts = await asyncio.gather(
            *(here.logs.append(log.id, 0, [{}], command_id="c") for log in logs),
            *(there.logs.append(log.id, 0, [{}], command_id="c") for log in reversed(logs)),
        )
    assert sum(receipts) == 60
