import pytest

from rummy5000.storage import Visitor, keys, schema
from rummy5000.storage.people import visitors

pytestmark = pytest.mark.anyio


async def test_a_link_makes_a_second_device_the_same_visitor_once(store):
    first_secret = keys.new_secret()
    ann = await store.visitors.identify(first_secret)
    await store.visitors.rename(ann.id, "Ann")
    await store.visitors.rename(ann.id, "Zoë\x00")
    token = await store.visitors.make_link(ann.id)

    assert await store.visitors.behind_link(token) == Visitor(ann.id, "Zoë\x00")
    second_secret = await store.visitors.use_link(token)
    assert await store.visitors.use_link(token) is None
    assert second_secret != first_secret
    for secret in (first_secret, second_secret):
        assert await store.visitors.identify(secret) == Visitor(ann.id, "Zoë\x00")
    assert (await store.visitors.identify(ann.id)).id != ann.id


async def test_a_link_ends_with_time_or_with_a_newer_link(store, monkeypatch):
    replaced = await store.visitors.make_link("ann")
    monkeypatch.setattr(visitors, "LINK_SECONDS", -1)
    expired = await store.visitors.make_link("ann")
    for token in (replaced, expired):
        assert await store.visitors.behind_link(token) is None
        assert await store.visitors.use_link(token) is None


async def test_no_secret_is_stored(store):
    first = keys.new_secret()
    ann = await store.visitors.identify(first)
    second = await store.visitors.use_link(await store.visitors.make_link(ann.id))
    token = await store.visitors.make_link(ann.id)

    tables = schema.metadata.sorted_tables
    stored = repr(
        await store.database.read(lambda c: [c.execute(t.select()).all() for t in tables])
    )
    assert ann.id in stored
    assert not any(secret in stored for secret in (first, second, token))


async def test_a_rule_set_is_its_owners_alone(store):
    saved = await store.rule_sets.create("ann", "Gran's", {"target": 2500})

    assert await store.rule_sets.get(saved.id, "bob") is None
    assert await store.rule_sets.of_owner("bob") == []
    assert await store.rule_sets.update(saved.id, "bob", "Mine", {}) is None
    assert not await store.rule_sets.delete(saved.id, "bob")
    assert await store.rule_sets.get(saved.id, "ann") == saved

    changed = await store.rule_sets.update(saved.id, "ann", "Ours", {"target": 500})
    assert await store.rule_sets.of_owner("ann") == [changed]
    assert await store.rule_sets.delete(saved.id, "ann")
    assert await store.rule_sets.of_owner("ann") == []
