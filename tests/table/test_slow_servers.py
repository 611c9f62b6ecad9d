"""Slow games and their notifications on real servers, with a mock push service on loopback."""

import asyncio
import contextlib
import json
import re
from io import BytesIO
from zipfile import ZipFile

import pytest

from rummy5000.server.push import sender
from rummy5000.server.push.services import is_allowed
from rummy5000.table import timing
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import read_entry
from support.decks import stacked_deck
from support.ledgers import saved_history
from support.push_service import push_service
from support.relatives import Relative
from support.servers import PATIENCE, running_server, wait_until
from support.tabletop import DECK


@pytest.fixture(scope="module")
def service():
    with push_service() as service:
        yield service


@pytest.fixture(scope="module")
def serving(service):
    return lambda database: running_server(
        database=database, decks=[DECK], pace=0.002, push_services=[service.origin]
    )


@pytest.fixture(scope="module")
def server(serving, new_database):
    with serving(new_database()) as server:
        yield server


def summary(person):
    (found,) = (
        row for row in person.get("/api/tables").json()["tables"] if row["id"] == person.table
    )
    return found


def in_store(server, work):
    return asyncio.run_coroutine_threadsafe(work(server.host.store), server.loop).result(PATIENCE)


def wait_for_empty_outbox(server):
    def waiting(store):
        return store.database.read(lambda c: c.exec_driver_sql("SELECT id FROM outbox").all())

    wait_until(lambda: not in_store(server, waiting), "the outbox to empty")


def test_bots_move_with_no_socket_open_across_a_restart(serving, new_database, player):
    database = new_database()
    # Neither bot can meld, so neither goes out before Ann's first turn.
    deck = stacked_deck(
        "2C 9H KD", "3C 7D JH KS", "3D 8C QH AS", pile="5S", stock="6H 10D", dealer=0
    )
    with running_server(database=database, decks=[deck], pace=1) as first:
        ann = player(first)
        made = ann.post("/new", pace="slow", bot=["expert", "easy"], dealer="0")
        ann.table = made.headers["location"].removeprefix("/t/")
        assert (summary(ann)["slow"], summary(ann)["your_turn"]) == (True, False)
    with contextlib.ExitStack() as servers:
        shared = "postgres" in str(database)  # a SQLite file has one server
        ann.server, *_ = (servers.enter_context(serving(database)) for _ in range(1 + shared))
        wait_until(lambda: summary(ann)["your_turn"], "the bots")
        assert in_store(ann.server, lambda store: store.logs.info(ann.table)).due_at is None
    kinds = [
        event.type for entry, _ in saved_history(database, ann.table) for event in entry.events
    ]
    assert (kinds.count("dealt"), "played" in kinds) == (1, True)


def test_a_reminder_reaches_the_phone(server, service, gather, monkeypatch):
    """test_slow_clock.py shows when it is sent."""
    ann, *_ = gather(server, "Ann", "Bob", "Cy", pace="slow")
    wait_for_empty_outbox(server)
    phone = service.subscribe(ann)
    monkeypatch.setattr(timing, "slow_turn", remind_at_once(timing.slow_turn))
    ann.do("configure", turn_days=1)
    assert phone.titles(1) == ["Play soon, or a bot will take this turn"]


def test_a_reminder_lasts_no_longer_than_its_turn(server, service, gather, monkeypatch):
    ann, bob, cy = gather(server, "Ann", "Bob", "Cy", pace="slow")
    wait_for_empty_outbox(server)
    phone = service.subscribe(ann)
    phone.answers = [(503, {})]
    phone.answering.clear()
    # Only this turn is reminded, and its reminder is to be tried again once it is over.
    with monkeypatch.context() as patch:
        patch.setattr(timing, "slow_turn", remind_at_once(timing.slow_turn))
        ann.do("configure", turn_days=1)
        wait_until(lambda: phone.posts, "the reminder")
    assert 0 < int(phone.headers[0]["TTL"]) <= 24 * 3600

    ann.play("draw", "discard KC")
    bob.play("draw", "discard 3C")
    cy.play("draw", "discard KD")
    phone.answering.set()
    wait_for_empty_outbox(server)
    assert phone.titles(1) == ["Your turn"]


def remind_at_once(slow_turn):
    def sooner(table, moment):
        due = slow_turn(table, moment)
        return timing.Deadline(due.task, 0, 1) if due and due.task is timing.remind else due

    return sooner


def test_the_form_refuses_another_pace(server, player):
    refused = player(server).post("/friends", pace="fast")
    assert (refused.status_code, "pace" in refused.text) == (400, True)


def test_each_device_is_told_once_of_a_turn_in_its_own_language(server, service, gather):
    ann, bob, cy = gather(server, "Ann", "Bob", "Cy", pace="slow")
    phone, tablet = service.subscribe(bob, "es"), service.subscribe(bob)
    bob.hang_up()
    ann.play("draw", "discard KC")
    assert (phone.titles(1), tablet.titles(1)) == (["Tu turno"], ["Your turn"])
    assert tablet.shown[0]["url"] == f"/t/{bob.table}"
    assert tablet.shown[0]["body"] == "In your game with Ann and Cy."
    assert (summary(ann)["your_turn"], summary(bob)["your_turn"]) == (False, True)

    for _ in range(3):
        bob.post("/friends")
    first_page = bob.get("/").text
    assert first_page.index(f"/t/{bob.table}") < first_page.index("Play now")

    address = f"{server.url}/notifications/device"
    assert bob.http.request("DELETE", address, json=phone.subscription).status_code == 204
    bob.visit().play("draw", "discard 3C")
    cy.play("draw", "discard KD")
    ann.play("draw", "discard 4H")
    assert tablet.titles(2) == ["Your turn"] * 2
    wait_for_empty_outbox(server)
    assert (len(phone.posts), len(tablet.posts)) == (1, 2)


def test_the_host_is_told_who_joins_and_the_others_of_a_rematch(server, service, player):
    ann = player(server).open("/friends", name="Ann", pace="slow")
    bob = player(server).visit(ann.table)
    anns, bobs = service.subscribe(ann), service.subscribe(bob)
    bob.do("join", name="Bob")
    assert anns.titles(1) == ["Bob joined."]
    ann.do("deal")
    ann.do("request_finish")
    bob.do("request_finish")
    ann.phase("over")
    rematch = ann.do("rematch")["table"]
    wait_for_empty_outbox(server)
    invited = [
        [shown["url"] for shown in phone.shown if shown["title"] == "Come and play"]
        for phone in (anns, bobs)
    ]
    assert invited == [[], [f"/t/{rematch}"]]


@pytest.mark.parametrize("meanwhile", ["nothing", "removed", "declined"])
def test_a_delayed_invitation_goes_only_to_whoever_is_still_invited(server, service, meanwhile):
    with Relative(server) as ann, Relative(server) as bob:
        ann.room = ann.post("/rooms", room="Smiths", name="Ann").headers["location"]
        bob.post(ann.link(), name="Bob")
        phone = service.subscribe(bob)
        phone.answers = [(503, {})]
        phone.answering.clear()
        lobby = ann.send_form("/tables")
        wait_until(lambda: phone.posts, "the first attempt")
        if meanwhile == "removed":
            ann.send_form("/members/2/remove")
        elif meanwhile == "declined":
            bob.post(f"{lobby}/decline")
        phone.answering.set()
        wait_for_empty_outbox(server)
    assert len(phone.shown) == (meanwhile == "nothing")


def test_it_follows_the_protocols_answers_and_no_redirect(server, service, gather):
    ann, bob, _ = gather(server, "Ann", "Bob", "Cy", pace="slow")
    gone, unknown, busy, moved = (service.subscribe(bob) for _ in range(4))
    elsewhere = service.browser(moved.server_key)
    gone.answers, unknown.answers = [(410, {})], [(404, {})]
    busy.answers = [(429, {"Retry-After": "1"}), (503, {})]
    moved.answers = [(307, {"Location": elsewhere.subscription["endpoint"]})]
    ann.play("draw", "discard KC")
    assert busy.titles(1) == ["Your turn"]
    wait_for_empty_outbox(server)
    assert [len(each.posts) for each in (gone, unknown, busy, moved, elsewhere)] == [1, 1, 3, 1, 0]
    assert busy.posts[1] - busy.posts[0] >= 1
    visitor = in_store(server, lambda store: store.logs.info(bob.table)).summary["visitors"][1]
    kept = in_store(server, lambda store: store.subscriptions.of_visitor(visitor))
    assert {each.endpoint for each in kept.values()} == {
        each.subscription["endpoint"] for each in (busy, moved)
    }


def test_a_stalled_service_delays_no_table_and_a_restart_loses_nothing(
    serving, new_database, service, gather, monkeypatch
):
    monkeypatch.setattr(sender, "CLAIM", 1.0)
    database = new_database()
    with serving(database) as server:
        ann, bob, cy = gather(server, "Ann", "Bob", "Cy", pace="slow")
        phones = [service.subscribe(bob), service.subscribe(cy)]
        for phone in phones:
            phone.answering.clear()
        ann.play("draw", "discard KC")
        wait_until(lambda: phones[0].posts, "the first post")
        bob.play("draw", "discard 3C")
        wait_until(lambda: phones[1].posts, "the second post")
        for person in (ann, bob, cy):
            person.hang_up()
    tried = [len(phone.posts) for phone in phones]
    phones[1].answering.set()
    with serving(database) as server:
        wait_for_empty_outbox(server)
    # Bob has played since, so his is no longer true.
    assert [len(phone.posts) for phone in phones] == [tried[0], tried[1] + 1]
    phones[0].answering.set()


def test_only_a_known_service_and_real_keys_are_accepted(server, service, player):
    ann = player(server)
    address = f"{server.url}/notifications/device"
    good = service.browser("").subscription
    with push_service() as other:
        for bad in (
            other.browser("").subscription,
            {**good, "keys": {**good["keys"], "auth": "short"}},
            {**good, "keys": {**good["keys"], "p256dh": "ñ"}},
            {"endpoint": good["endpoint"]},
        ):
            assert ann.http.put(address, json=bad).status_code == 400
    # These only read the text of an address: nothing is sent.
    assert not is_allowed(good["endpoint"], None)
    assert is_allowed("https://web.push.apple.com/a-b_c?d=e%20", None)
    for name in ("http://web.push.apple.com", "https://web.push.apple.com.invalid"):
        assert not is_allowed(f"{name}/a", None)
    assert not is_allowed("https://web.push.apple.com@other.invalid/a", None)


def test_erasing_takes_the_messages_and_the_game_goes_on(server, gather):
    ann, bob, _ = gather(server, "Ann", "Bob", "Cy", pace="slow")
    ann.do("say", text="My secret recipe")
    bob.until(lambda state: state["messages"])
    for person in (ann, bob, _):
        person.hang_up()
    assert ann.post("/data/erase").status_code == 303
    wait_until(lambda: summary(bob)["your_turn"], "the stand-in")
    assert bob.visit().state["messages"] == []
    assert "recipe" not in json.dumps(in_store(server, lambda store: store.logs.read(bob.table)))


def test_erasing_reaches_a_game_that_someone_left_or_only_asked_to_join(server, player):
    ann = player(server).open("/friends", name="Ann", bot="easy", pace="slow")
    left, removed, asker = gone = [player(server).visit(ann.table) for _ in range(3)]
    left.do("join", name="Leopold")
    left.do("leave")
    removed.do("join", name="Rosamund")
    removed.do("say", text="My secret recipe")
    ann.do("deal")
    ann.do("remove", seat=2, name="Rosamund")
    asker.do("request_seat", seat=1, name="Archibald")
    download = ZipFile(BytesIO(removed.get("/data/rummy5000.zip").content))
    assert any(b"recipe" in download.read(name) for name in download.namelist())

    for person in gone:
        assert ann.table not in person.get("/history").text
        assert person.post("/data/erase").status_code == 303
    ann.until(lambda state: not state["messages"] and not state["requests"])
    ann.do("say", text="The game goes on")
    kept = json.dumps(in_store(server, lambda store: store.logs.read(ann.table)))
    assert re.findall("Leopold|Rosamund|Archibald|recipe", kept) == []
    assert fold(map(read_entry, json.loads(kept))).names[0] == "Ann"
