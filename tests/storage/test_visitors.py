import asyncio

import pytest

from rummy5000.ports.logs import new_id
from rummy5000.ports.people import Person, RuleSet
from rummy5000.storage import keys, schema
from rummy5000.storage.store import Store

pytestmark = pytest.mark.anyio


async def test_browsers_are_grouped_into_people_and_parted_again(store):
    secret, people = keys.new_secret(), store.people
    ann = (await people.identify(secret)).id
    await people.rename("tablet", "Ann")
    await people.group(["tablet", "laptop"])
    await people.group([ann, "tablet"])
    assert await people.identify(secret) == Person((ann, "laptop", "tablet"), ann, "Ann")
    await people.rename("laptop", "Zoë\x00")
    assert await people.behind("tablet") == Person((ann, "laptop", "tablet"), "tablet", "Zoë\x00")
    assert await people.person_ids([ann, "laptop", "bob"]) == {"laptop": ann}
    assert await people.named(5) == {ann: "Zoë\x00"}
    assert (await people.identify(ann)).id != ann

    await people.group([ann], ["tablet", "laptop"])
    assert (await people.behind(ann)).ids == (ann,)
    assert await people.behind("laptop") == Person(("tablet", "laptop"), "laptop", "Ann")


async def test_a_log_on_two_of_a_persons_lists_comes_once(store):
    both = await store.logs.create("table", "phone", join=["tablet"])
    later = await store.logs.create("table", "tablet")
    assert await store.logs.of_visitor(["phone", "tablet"]) == [later, both]
    assert await store.logs.of_visitor(["phone", "tablet"], limit=1, offset=1) == [both]
    assert await store.logs.count(["phone", "tablet"]) == 2


async def test_a_link_ends_with_its_use_with_time_or_with_a_newer_link(store):
    people = store.people
    await people.save_link("ann", "replaced", 10)
    await people.save_link("ann", "newer", 10)
    assert await people.behind_link("replaced", 0, spend=False) is None
    assert await people.behind_link("newer", 10, spend=True) is None
    for spend in (False, True):
        assert (await people.behind_link("newer", 0, spend)).id == "ann"
    assert await people.behind_link("newer", 0, spend=True) is None


async def test_no_secret_is_stored(store):
    secrets, token = [keys.new_secret(), keys.new_secret()], new_id()
    ann, phone = [(await store.people.identify(secret)).id for secret in secrets]
    await store.people.group([ann, phone])
    await store.people.save_link(ann, token, 10)

    tables = schema.metadata.sorted_tables
    stored = repr(
        await store.database.read(lambda c: [c.execute(t.select()).all() for t in tables])
    )
    assert ann in stored
    assert not any(secret in stored for secret in (*secrets, token))


async def test_a_rule_set_is_its_owners_alone(store):
    sets, ann, bob = store.rule_sets, Person(("ann",), "ann"), Person(("bob",), "bob")
    await sets.save(ann, saved := RuleSet(new_id(), "Gran's", {"target": 2500}, 1))

    await sets.save(bob, RuleSet(saved.id, "Mine", {}, 2))
    assert await sets.of_person(bob) == []
    assert not await sets.delete(bob, saved.id)
    assert await sets.of_person(Person(("phone", "ann"), "phone")) == [saved]

    await sets.save(ann, changed := RuleSet(saved.id, "Ours", {"target": 500}, 3))
    assert await sets.of_person(ann) == [changed]
    assert await sets.delete(ann, saved.id)
    assert await sets.of_person(ann) == []


async def test_joinings_that_meet_on_two_servers_leave_one_person(store, database):
    async with Store(database) as other:
        for round_ in range(10):
            laptop, phone, tablet = (f"{name} {round_}" for name in ("laptop", "phone", "tablet"))
            # The same link is used twice at once, while the phone links a third device.
            await asyncio.gather(
                store.people.join(laptop, phone),
                other.people.join(laptop, phone),
                other.people.join(phone, tablet),
            )
            people = [await store.people.behind(each) for each in (laptop, phone, tablet)]
            assert [set(person.ids) for person in people] == [{laptop, phone, tablet}] * 3
