"""What only a shared store does. test_every_store.py has the rest."""

import asyncio
import json

import pytest
from sqlalchemy import event, select, text

from rummy5000.ports.logs import Outgoing
from rummy5000.ports.news import Changed, Missed
from rummy5000.storage import keys, schema
from rummy5000.storage.errors import StorageError
from rummy5000.storage.store import Store

pytestmark = pytest.mark.anyio

AWKWARD = "<b>Zoë</b> 🃏 \x00 \ud800 '; DROP TABLE logs; --"


async def test_of_appends_at_one_version_only_one_is_saved(store, database):
    log = await store.logs.create("table", "ann")
    async with Store(database) as other:
        racers = [
            server.logs.append(log.id, 0, [{"by": n}, {"by": n}], join=[f"guest{n}"])
            for n, server in enumerate([store, other] * 5)
        ]
        outcomes = await asyncio.gather(*racers)

    (winner,) = [n for n, outcome in enumerate(outcomes) if outcome]
    assert await store.logs.read(log.id) == [{"by": winner}] * 2
    assert [n for n in range(10) if await store.logs.is_member(log.id, f"guest{n}")] == [winner]


async def test_a_repeated_command_is_saved_once_whichever_servers_get_it(store, database):
    log = await store.logs.create("table", "ann")
    async with Store(database) as other:
        receipts = await asyncio.gather(
            *(
                server.logs.append(log.id, 0, [{}], command_id=AWKWARD)
                for server in [store, other] * 3
            )
        )
    later = await store.logs.append(log.id, 1, [{}], command_id=AWKWARD)

    assert (sum(receipts), later) == (1, False)
    assert await store.logs.holds(log.id, AWKWARD)
    assert not await store.logs.holds(log.id, "another")
    assert await store.logs.read(log.id) == [{}]


async def test_a_short_code_is_read_as_typed_until_the_game_finishes(store):
    log = await store.logs.create("table", "ann", short_code=True)
    assert await store.logs.by_code(f" {log.code[:3].lower()} – {log.code[3:]}\n") == log
    await store.logs.append(log.id, 0, [{}], finished=True)
    assert await store.logs.by_code(log.code) is None


async def test_a_short_code_that_is_taken_is_drawn_again(store, monkeypatch):
    monkeypatch.setattr(keys, "new_code", iter(["BBBBBB", "BBBBBB", "CCCCCC"]).__next__)
    made = [await store.logs.create("table", "ann", short_code=True) for _ in range(2)]
    assert [log.code for log in made] == ["BBBBBB", "CCCCCC"]


async def test_visitors_list_only_their_own_logs(store):
    async def listed(*who, **filters):
        return [log.id for log in await store.logs.of_visitor(*who, **filters)]

    table = await store.logs.create("table", "ann", join=["bob"])
    pad = await store.logs.create("scorepad", "ann")
    assert await listed("ann") == [pad.id, table.id]
    assert await listed("ann", "table") == await listed("bob") == [table.id]
    assert await listed("cy") == []

    await store.logs.append(table.id, 0, [{}], join=["cy", "ann"], leave=["bob"], finished=True)
    assert await listed("bob") == []
    assert await listed("cy") == await listed("ann", finished=True) == [table.id]
    assert await listed("ann", limit=1, offset=1) == [pad.id]


async def test_a_due_time_stays_until_it_is_changed(store):
    async def due(now):
        return [log.id for log in await store.logs.due(now, limit=10)]

    late = await store.logs.create("table", "ann", due_at=20)
    early = await store.logs.create("table", "ann")
    await store.logs.append(early.id, 0, [{}], due_at=10)
    await store.logs.append(early.id, 1, [{}])
    assert (await due(9), await due(10), await due(20)) == ([], [early.id], [early.id, late.id])

    await store.logs.append(early.id, 2, [{}], due_at=None)
    await store.logs.set_due(early.id, 2, 5)  # too late: the log has moved on
    await store.logs.set_due(late.id, 0, 30)
    assert (await due(29), await due(30)) == ([], [late.id])


async def test_the_outbox_gains_only_what_a_saved_append_brings(store):
    log = await store.logs.create("table", "ann")
    for _ in range(2):
        message = Outgoing("bob", {"name": AWKWARD}, 7)
        await store.logs.append(log.id, 0, [{}], command_id="c", outbox=[message])
    assert not await store.logs.append(log.id, 0, [{}], outbox=[Outgoing("cy", {}, 8)])
    (row,) = await store.database.read(lambda c: c.execute(select(schema.outbox)).all())
    assert Outgoing(row.visitor_id, json.loads(row.payload), row.due_at) == message


async def test_only_the_owner_can_delete_a_log(store):
    log = await store.logs.create("scorepad", "ann", [{}], join=["bob"])
    heard = []
    store.news.subscribe(log.id, heard.append)
    assert not await store.logs.delete(log.id, "bob")
    assert await store.logs.delete(log.id, "ann")

    assert Missed() in heard
    assert await store.logs.read(log.id) == await store.logs.of_visitor("bob") == []
    assert not await store.logs.append(log.id, 1, [{}])


async def test_a_mangled_code_finds_nothing(store):
    for mangled in ("", AWKWARD, "a" * 20):
        assert await store.logs.by_code(mangled) is None


async def test_followers_hear_of_a_write_even_if_its_author_is_cancelled(store):
    log = await store.logs.create("table", "ann")
    heard = asyncio.Queue()
    store.news.subscribe(log.id, lambda n: n != Missed() and heard.put_nowait(n))
    author = asyncio.create_task(store.logs.append(log.id, 0, [{}]))
    await asyncio.sleep(0)
    author.cancel()
    assert await heard.get() == Changed(1)


async def test_waiting_ends_with_the_next_append(store):
    log = await store.logs.create("scorepad", "ann")
    waiting = asyncio.create_task(store.logs.wait(log.id, after=0, timeout=600))
    await store.logs.append(log.id, 0, [{}])
    await waiting
    await store.logs.wait(log.id, after=0, timeout=600)
    assert (await store.logs.info(log.id)).version == 1


async def test_writes_that_arrive_together_share_a_commit(store):
    logs = await asyncio.gather(*(store.logs.create("table", "ann") for _ in range(50)))
    commits = []
    event.listen(store.database.writer, "commit", commits.append)
    await asyncio.gather(*(store.logs.append(log.id, 0, [{}]) for log in logs))
    assert len(commits) == 1


async def test_a_faulty_write_fails_alone(store):
    log = await store.logs.create("table", "ann")
    clash = text("INSERT INTO visitors (id, name) VALUES ('x', ''), ('x', '')")
    faulty, sound = await asyncio.gather(
        store.database.write(lambda connection: connection.execute(clash)),
        store.logs.append(log.id, 0, [{}]),
        return_exceptions=True,
    )
    assert isinstance(faulty, StorageError)
    assert sound is True
