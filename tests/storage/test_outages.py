import asyncio

import pytest

from rummy5000.storage import Changed, Missed, Signal, StorageError, Store
from support.postgres import shared_postgres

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
        assert not (await store.logs.append(log.id, 0, events, command_id="c1")).repeated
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
                    await there.check()
            finally:
                postgres.start()

            assert await heard.get() == Missed()
            await here.logs.append(log.id, 1, [{"n": 2}])
            assert await heard.get() == Changed(2)
            assert await there.logs.read(log.id) == [{"n": 1}, {"n": 2}]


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
    assert sum(not receipt.repeated for receipt in receipts) == 60
