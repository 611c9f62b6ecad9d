"""The family room, over real HTTP."""

import asyncio
import contextlib
import re
from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest

from rummy5000.app.people.erasing import Erasure
from rummy5000.app.rooms import changes
from rummy5000.app.rooms.model import write_room
from rummy5000.app.rooms.store import Rooms
from rummy5000.app.routes import ROUTES
from rummy5000.ports.logs import new_id
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Refusal
from support.ledgers import saved_history
from support.memory import MemoryServer
from support.push_service import push_service
from support.relatives import Relative, words
from support.servers import running_server


@pytest.fixture(scope="module")
def service():
    with push_service() as service:
        yield service


@pytest.fixture(scope="module")
def server(service):
    with running_server(pace=0.002, push_services=[service.origin]) as server:
        yield server


@pytest.fixture
def family(server):
    """Ann keeps the room, Bob is its second member, and the third visitor is outside."""
    with contextlib.ExitStack() as stack:
        ann, bob, new = everyone = [stack.enter_context(Relative(server)) for _ in range(3)]
        room = ann.post("/rooms", room="The <Smiths>", name="Ann").headers["location"]
        ann.room = bob.room = new.room = room
        assert bob.post(ann.link(), name="Bob").headers["location"] == room
        yield everyone


def test_an_outsider_cannot_tell_a_room_from_none(server, family):
    ann, _, new = family
    pad = ann.send_form("/scorepads", member=[1, 2]).rpartition("/")[2]
    values = {"pad_id": pad, "number": 2, "code": "1234", "key": "a" * 20}
    routes = [(route.method, route.path) for route in ROUTES if "{room_id}" in route.path]
    assert len(routes) > 15
    form = {"name": "Eve", "member": 1, "yes": "true"}
    for method, path in routes:
        real, none = (
            new.http.request(method, server.url + path.format(room_id=room_id, **values), data=form)
            for room_id in (ann.room.removeprefix("/room/"), "b" * 20)
        )
        assert (real.status_code, real.text) == (404, none.text), path
    assert "Smiths" not in new.get("/rooms").text
    assert "The &lt;Smiths&gt;" in ann.get("/rooms").text
    assert ann.get("/room").headers["location"] == ann.room


def test_a_name_that_cannot_be_used_is_explained_and_kept(family):
    ann, _, new = family
    answer = new.post(ann.link(), name="BOB")
    assert "already called BOB" in words(answer)
    assert 'value="BOB"' in answer.text
    assert "Give the room a name." in words(new.post("/rooms", room=" ", name="Cy"))
    assert "already called bob" in ann.refusal("/name", name="bob")
    assert not new.is_in()


def test_the_keeper_removes_a_member_and_replaces_the_link(family):
    ann, bob, new = family
    old = ann.link()
    for path in ("/members/1/remove", "/members/2/keeper", "/link", "/settings"):
        assert bob.refusal(path, room="Mine") == "Only the room’s keeper can do that."
    ann.send_form("/members/2/remove")
    assert not bob.is_in()
    assert bob.post(old, name="Rob").status_code == 404
    assert "Smiths" not in bob.get("/rooms").text

    code = new.ask_to_be(old, 1)
    ann.send_form("/link")
    assert new.get(old).status_code == 404
    assert ann.refusal(f"/returns/{code}", yes="true") == "That question has been settled."
    assert ann.get(old).headers["location"] == ann.room
    bob.post(ann.link(), name="Bob")
    assert bob.is_in()


def test_the_room_passes_on_and_goes_with_its_last_member(family):
    ann, bob, new = family
    ann.send_form("/leave")
    bob.send_form("/link")
    link = bob.link()
    bob.send_form("/leave")
    assert new.get(link).status_code == 404


def test_a_lost_cookie_gets_back_in_with_a_members_consent_and_keeps_its_record(family):
    ann, bob, new = family
    bob.score(bob.send_form("/scorepads", member=[1, 2]), 10, 50)
    link = ann.link()
    code = new.ask_to_be(link, 2)
    assert new.post(f"{new.room}/returns/{code}", yes="true").status_code == 404
    ann.send_form(f"/returns/{code}", yes="false")
    assert "You were not let in." in words(new.get(f"{link}?asked"))

    code = new.ask_to_be(link, 2)
    assert new.ask_to_be(link, 2) == code
    assert f"Say yes only if Bob tells you the number {code}." in ann.reads()
    assert not new.is_in()
    ann.send_form(f"/returns/{code}", yes="true")
    assert new.get(link).headers["location"] == new.room

    ann.send_form("/settings", room="Smiths", rules="rounds=1")
    table = new.open(f"{new.room}/tables")
    table.do("add_bot", level="easy")
    table.do("deal")
    table.play_on(Random(1))
    [bobs] = [row for row in ann.standings() if row.startswith("Bob") and " of " in row]
    assert " of 2 " in bobs
    ann.send_form("/members/2/remove")
    assert [bob.is_in(), new.is_in()] == [False, False]


def test_a_member_who_is_let_back_in_takes_up_their_slow_games(server, family):
    ann, bob, new = family
    bob.open(f"{bob.room}/tables", pace="slow")
    ann.visit(bob.table).do("join", name="Ann")
    bob.do("configure", first_dealer=1)
    bob.do("standing_order", on=False)
    bob.do("deal")
    bob.do("say", text="My secret recipe")
    hand = bob.until(lambda state: state["you"]["turn"])["hand"]
    assert "Round 1 · Bob to play" in ann.reads()
    ann.send_form(f"/returns/{new.ask_to_be(ann.link(), 2)}", yes="true")
    new.visit(bob.table)
    you = new.until(lambda state: state["hand"] == hand)["you"]
    assert (you["turn"], you["host"], you["standing_order"]) == (True, True, False)
    assert "Waiting for you Your turn" in new.reads()

    new.post("/data/erase")
    assert ann.until(lambda state: state["seats"][0]["name"] == "Anon 1")["messages"] == []
    kept = str([entry for entry, _ in saved_history(server.host.settings.database, bob.table)])
    assert re.findall("Bob|recipe", kept) == []


def test_a_table_has_the_rooms_rules_and_invites_the_members(family, service):
    ann, bob, _ = family
    anns_phone, bobs_phone = service.subscribe(ann), service.subscribe(bob)
    assert "target" in ann.refusal("/settings", room="Smiths", rules="target=lots")
    ann.send_form("/settings", room="Smiths", rules="name=Quick+one&rounds=1")
    ann.open(f"{ann.room}/tables")
    assert ann.send_form("/tables") == f"/t/{ann.table}"
    assert ann.state["rules"]["changes"] == {"rounds": 1}
    assert "You are invited Ann Not dealt yet" in bob.reads()
    assert "You are invited" not in ann.reads()
    assert bobs_phone.titles(1) == ["Come and play"]

    bob.visit(ann.table).do("join", name="Bobby")
    ann.do("deal")
    bob.do("stand_in", seat=1, on=True)
    assert "Games in play Ann and Bobby" in bob.reads()
    first, second = ann.play_on(Random(1))["sheet"]["totals"]
    assert "Latest results Ann and Bobby" in bob.reads()
    assert ann.standings()[-1] == ("Ann 1 – 0 Bob" if first > second else "Bob 1 – 0 Ann")
    ann.do("rematch")
    assert "Games in play" in bob.reads()
    [shown] = bobs_phone.shown
    assert (shown["body"], shown["url"]) == ("Ann invites you to a game.", f"/t/{ann.table}")
    assert anns_phone.shown == []


def test_names_on_a_scorepad_are_tied_to_members(family):
    ann, bob, _ = family
    started = bob.http.post(f"{bob.server.url}/scorepad", json={"names": ["Mum", "bob", "Ann"]})
    pad = started.json()["link"]
    names = f"/scorepads/{pad.rpartition('/')[2]}/names"
    bob.score(pad, 90, 20, 5)
    assert ann.get(ann.room + names).status_code == 404
    assert re.findall(r'value="(\d)" selected', bob.get(bob.room + names).text) == ["2", "1"]
    assert ann.standings() == []

    assert "only one name" in bob.refusal(names, member=[1, 2, 1])
    assert "each name" in bob.refusal(names, member=[1, 2])
    bob.send_form(names, member=[1, 2, ""])
    assert ann.standings()[:4] == [
        "Ann 1 of 1 90 90",
        "Bob 0 of 1 20 20",
        "Ann 0 of 1 5 5",
        "Ann 1 – 0 Bob",
    ]
    assert bob.standings("/standings") == ann.standings()
    followed = ann.get(ann.room + names.removesuffix("/names")).headers["location"]
    assert followed.startswith(f"{pad}/follow/")
    assert ann.get(followed).status_code == 200

    ann.send_form(names.replace("/names", "/remove"))
    assert ann.standings() == []


def test_only_its_scorer_or_the_keeper_ties_a_scorepads_names(family):
    ann, bob, _ = family
    assert ann.refusal("/scorepads", member=[1]) == "Choose from 2 to 8 players."
    pad = ann.send_form("/scorepads", member=[1], guests="Cy, Di").rpartition("/")[2]
    assert "Ann, Cy and Di" in bob.reads("/scorepads")
    assert bob.post(f"{bob.room}/scorepads/{pad}/names", member=[2, "", ""]).status_code == 403


def test_a_game_stays_in_the_room_when_it_moves_to_paper_and_back(family):
    ann, bob, _ = family
    ann.open(f"{ann.room}/tables")
    bob.visit(ann.table).do("join", name="Bobby")
    ann.do("deal")
    ann.post(f"/t/{ann.table}/scorepad")
    bob.do("vote", request=bob.until(lambda s: s["requests"])["requests"][0]["id"], yes=True)
    pad = ann.phase("over")["end"]["scorepad"]
    names = ann.get(f"{ann.room}/scorepads/{pad.rpartition('/')[2]}/names")
    assert re.findall(r'value="(\d)" selected', names.text) == ["1", "2"]
    table = ann.http.post(f"{ann.server.url}{pad}/table", json={"seat": 0}).json()["link"]
    assert f'href="{table}"' in bob.get(bob.room).text


def test_a_room_has_limits_and_an_old_request_lapses():
    room = changes.open_room("Smiths", "ann", "Ann")
    for number in range(changes.MOST_MEMBERS - 1):
        room = changes.join(room, f"v{number}", room.key, f"Cousin {number}")
    with pytest.raises(Refusal, match="full"):
        changes.join(room, "late", room.key, "Late")
    for number in range(changes.MOST_RETURNS):
        room = changes.ask_to_return(room, f"lost{number}", room.key, 1, now=0)
    with pytest.raises(Refusal, match="Too many"):
        changes.ask_to_return(room, "another", room.key, 1, now=0)
    with pytest.raises(Refusal, match="settled"):
        changes.answer_return(room, "v1", room.returns[0].code, True, changes.RETURN_SECONDS)


def test_members_who_join_at_once_all_get_in_and_one_who_is_erased_leaves_no_trace():
    async def story(kept):
        room, room_id = changes.open_room("Smiths", "annie", "Annie"), new_id()
        await kept.create(room, room_id)
        await asyncio.gather(
            *(
                kept.change(room_id, lambda r, n=name: changes.join(r, n, room.key, n))
                for name in ("Bob", "Cy", "Di")
            )
        )
        await Erasure(kept.app, Person(("annie",), "annie")).run()
        return await kept.get(room_id), await kept.host.logs.of_visitor("annie")

    with MemoryServer() as server:
        room, annies = server.run(story(server.application[Rooms]))
    assert (room.visitors, annies) == ({"Bob", "Cy", "Di"}, [])
    assert room.keeper == room.members[0].number
    assert "annie" not in str(write_room(room)).lower()


def test_a_download_holds_no_link_and_erasing_leaves_the_room_with_ones_own_games(family):
    ann, bob, new = family
    link = ann.link()
    new.ask_to_be(link, 2)
    data = ZipFile(BytesIO(new.get("/data/rummy5000.zip").content)).read("data.json").decode()
    assert not re.search(f"Ann|{link.rpartition('/')[2]}", data)

    ann.score(ann.send_form("/scorepads", member=[1, 2]), 10, 50)
    ann.send_form("/tables")
    assert "Ann" in bob.reads()
    ann.post("/data/erase")
    assert "Ann" not in bob.reads() + bob.reads("/standings") + bob.reads("/members")
    bob.send_form("/link")
