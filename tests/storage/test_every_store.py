"""What the application counts on, held against every store that a host gives it."""

import asyncio
import time
from types import SimpleNamespace

import pytest

from rummy5000.pocket.host import PocketHost
from rummy5000.ports.logs import new_id
from rummy5000.ports.people import RuleSet
from rummy5000.storage.store import Store
from support.memory import MemoryStore
from support.pocket_device import MemoryDevice
from support.postgres import DATABASES, shared_postgres

pytestmark = pytest.mark.anyio

AWKWARD = "<b>Zoë</b> 🃏 \x00 \ud800 '; DROP TABLE logs; --"
SECRET = "a" * 64


@pytest.fixture(params=[*DATABASES, "memory", "pocket"])
async def store(request, tmp_path):
    """`again()` opens the same data as a restart would, where there is anything to restart."""
    opened = []

    async def again():
        if request.param == "pocket":
            return await PocketHost.open(place)
        if request.param == "memory":
            return place
        opened.append(await Store(place).__aenter__())
        return opened[-1]

    place = {
        "sqlite": lambda: tmp_path / "test.db",
        "postgres": lambda: shared_postgres().new_database(),
        "memory": lambda: MemoryStore(time.time),
        "pocket": MemoryDevice,
    }[request.param]()
    first = await again()
    yield SimpleNamespace(
        logs=first.logs, people=first.people, rule_sets=first.rule_sets, again=again
    )
    for each in opened:
        await each.__aexit__(None, None, None)


@pytest.fixture
async def ann(store):
    return await store.people.identify(SECRET)


async def test_a_log_gives_back_exactly_what_it_was_given(store, ann):
    log = await store.logs.create("table", ann.id, [{"n": 1}], summary={"name": AWKWARD})
    assert await store.logs.append(log.id, 1, [{"n": 2}, {"name": AWKWARD}])

    for logs in (store.logs, (await store.again()).logs):
        assert await logs.read(log.id) == [{"n": 1}, {"n": 2}, {"name": AWKWARD}]
        assert await logs.read(log.id, after=1, until=2) == [{"n": 2}]
        assert await logs.read(log.id, after=3) == []
        assert (await logs.info(log.id)).summary == {"name": AWKWARD}


async def test_of_appends_at_one_version_only_one_is_saved(store, ann):
    log = await store.logs.create("table", ann.id)
    racers = [store.logs.append(log.id, 0, [{"by": n}] * 2, summary={"by": n}) for n in range(5)]
    outcomes = await asyncio.gather(*racers)

    (winner,) = [n for n, outcome in enumerate(outcomes) if outcome]
    assert await store.logs.read(log.id) == [{"by": winner}] * 2
    assert (await store.logs.info(log.id)).summary == {"by": winner}


async def test_a_repeated_command_changes_nothing(store, ann):
    log = await store.logs.create("table", ann.id)
    saved = [await store.logs.append(log.id, at, [{}], command_id=AWKWARD) for at in (0, 0, 1)]

    assert saved == [True, False, False]
    assert await store.logs.holds(log.id, AWKWARD)
    assert not await store.logs.holds(log.id, "another")
    assert await store.logs.read(log.id) == [{}]


async def test_an_id_that_the_caller_chooses_is_taken_once(store, ann):
    log = await store.logs.create("table", ann.id, [{"n": 1}], log_id=new_id())
    assert await store.logs.create("table", ann.id, [{"n": 2}], log_id=log.id) == log
    assert await store.logs.read(log.id) == [{"n": 1}]


async def test_loading_starts_from_the_latest_snapshot(store, ann):
    log = await store.logs.create("table", ann.id, [{"n": 1}])
    assert (await store.logs.load(log.id)).events == [{"n": 1}]
    await store.logs.append(log.id, 1, [{"n": 2}], snapshot={"sum": 3})
    await store.logs.append(log.id, 2, [{"n": 3}], snapshot={"sum": 6})
    await store.logs.append(log.id, 3, [{"n": 4}])

    loaded = await (await store.again()).logs.load(log.id)
    assert (loaded.info.version, loaded.snapshot, loaded.events) == (4, {"sum": 6}, [{"n": 4}])


async def test_a_list_is_in_the_order_of_the_last_change_on_every_page(store, ann):
    made = [await store.logs.create(kind, ann.id) for kind in ("table", "scorepad", "table", "x")]
    for played, version in [(1, 0), (0, 0), (2, 0), (2, 1), (0, 1)]:
        await store.logs.append(made[played].id, version, [{}], finished=played == 2 or None)
    games = ("table", "scorepad")
    pages = [await store.logs.of_visitor(ann.ids, games, limit=2, offset=n) for n in (0, 2)]
    ids = [log.id for log in made]
    assert [[ids.index(log.id) for log in page] for page in pages] == [[0, 2], [1]]
    assert await store.logs.count(ann.ids, games, finished=False) == 2
    assert await store.logs.is_member(ids[0], ann.ids)


async def test_a_deleted_log_is_gone_and_takes_no_more(store, ann):
    log = await store.logs.create("scorepad", ann.id, [{}])
    assert [await store.logs.delete(log.id, ann.ids) for _ in range(2)] == [True, False]

    for logs in (store.logs, (await store.again()).logs):
        assert await logs.read(log.id) == await logs.of_visitor(ann.ids) == []
        assert not await logs.is_member(log.id, ann.ids)
        assert not await logs.append(log.id, 1, [{}])


async def test_an_id_from_a_mangled_link_finds_nothing(store, ann):
    await store.logs.create("table", ann.id, [{}], log_id="a" * 20)
    for mangled in ("", AWKWARD, "a" * 19, "b" * 20):
        assert await store.logs.info(mangled) is None
        assert await store.logs.load(mangled) is None
        assert await store.logs.read(mangled) == []
        assert not await store.logs.delete(mangled, ann.ids)
        assert not await store.rule_sets.delete(ann, mangled)


async def test_a_name_and_rule_sets_are_kept(store, ann):
    await store.people.rename(ann.id, "Zoë")
    older, newer = (RuleSet(new_id(), f"Set {n}", {"target": n}, n) for n in (1, 2))
    changed = RuleSet(older.id, "Gran's", {"target": 500}, 3)
    for saved in (older, newer, changed):
        await store.rule_sets.save(ann, saved)

    later = await store.again()
    assert (await later.people.identify(SECRET)).name == "Zoë"
    assert await later.rule_sets.of_person(ann) == [changed, newer]
    assert await later.rule_sets.delete(ann, newer.id)
    assert await later.rule_sets.of_person(ann) == [changed]
