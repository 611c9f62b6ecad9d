"""Several people on one device: the cover, calls, and all else that a seat can do."""

import json
import secrets
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from rummy5000.app.games.summary import Summary
from rummy5000.app.history.listing import listed_game
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import read_entry
from rummy5000.table.model.setup import Private, Seat, Settings, Setup
from rummy5000.table.new_table_form import NewTableForm
from rummy5000.table.opening import opening_entries, rematch_setup
from rummy5000.table.ports import Ports
from rummy5000.table.session.conversation import Conversation
from rummy5000.table.session.local import MemoryLog, run_now, think_inline
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.session import Session
from rummy5000.table.summary import write_summary
from rummy5000.table.tutor import Tutor
from rummy5000.words import language_for
from support.tabletop import DECK, Tabletop

FIXTURE = Path(__file__).parents[1] / "fixtures/v2/table-log-shared-device.jsonl"
FITS = ("draw", "meld 4H 5H 6H", "discard 7H")
ADVICE = dict.fromkeys(("moves", "cards", "melds"), ()) | dict.fromkeys(
    ("reason", "depth", "stock")
)


class Tab:
    """One page of the device that Ann, Bob and Cy share."""

    def __init__(self, session):
        self.session, self.state, self.events = session, {}, []
        self.reader = Reader("me", language_for("en"), lambda: None, pytest.fail)
        self.conversation = Conversation(session, self.reader, registry=None)
        session.readers.add(self.reader)
        self.read()

    def read(self):
        reply = None
        for reply in map(json.loads, self.reader.take(self.session.scene(), 0)):
            self.state |= reply.get("state", {})
            self.events += reply.get("events", [])
        return reply

    def post(self, kind, **keys):
        command = {"type": kind, "id": secrets.token_hex(6), **keys}
        run_now(self.conversation.hear(json.dumps(command).encode()))

    def send(self, kind, **keys):
        named = "window" if kind in ("call", "pass") else "at"
        self.post(kind, **{named: self.session.table.position, **keys})
        run_now(self.session.attend())
        return self.read()

    def play(self, *moves):
        for move in moves:
            assert self.send("move", moves=[move])["type"] == "ok"


@pytest.fixture
def tab():
    seats = (Seat("Ann", "me"), *(Seat(name, "me", companion=True) for name in ("Bob", "Cy")))
    setup = Setup(seats, Private(), settings=Settings(calls="relaxed"), decks=(tuple(DECK),))
    ports = Ports(lambda: 0, think_inline, Random(1), Tutor(hint=lambda view: [ADVICE]))
    log = MemoryLog(opening_entries("me", setup, ports))
    session = Session(fold(log.entries), log, ports)
    session.set_present(frozenset({"me"}))
    return Tab(session)


def sharing(**settings):
    """Ann leads on a phone of her own. Bob shares his with Cy."""
    top = Tabletop("Ann", "Bob", settings=settings, decks=(tuple(DECK),))
    top.do("Bob", "add_person", name="Cy")
    top.do("Ann", "deal")
    return top


def test_only_the_next_person_can_lift_the_cover_and_only_on_their_own_page(tab):
    assert (tab.state["hand"], tab.state["cover"]["seat"]) == (None, 0)
    assert tab.send("show_cards", seat=1)["code"] == "stale"
    tab.send("show_cards", seat=0)
    assert sorted(tab.state["hand"]) == ["4H", "5H", "6H", "7H", "KC"]
    assert Tab(tab.session).state["hand"] is None

    tab.play("draw", "meld 4H 5H 6H")
    tab.send("undo")
    assert len(tab.state["hand"]) == 6
    tab.play("discard KC")
    assert (tab.state["hand"], tab.state["cover"]["seat"]) == (None, 1)
    assert tab.state["prompt"] == "Bob’s turn."
    assert "9C" not in json.dumps(tab.events)


def test_a_page_that_missed_the_other_turns_is_covered_when_its_player_is_next_again(tab):
    tab.send("show_cards", seat=0)
    Tab(tab.session).play("draw", "discard KC", "draw", "discard QD", "draw", "discard KD")
    tab.read()
    assert (tab.state["hand"], tab.state["cover"]["seat"]) == (None, 0)


def test_no_answer_arrives_under_the_cover(tab):
    assert tab.send("hint")["code"] == tab.send("ask", depth=1)["code"] == "stale"
    tab.send("show_cards", seat=0)
    assert tab.send("hint")["type"] == "answer"
    tab.play("draw")
    tab.post("hint", at=tab.state["at"])
    Tab(tab.session).play("discard KC")
    assert tab.read()["code"] == "stale"


def test_a_chance_goes_round_from_the_discarders_left_with_no_clock(tab):
    tab.play(*FITS)
    assert tab.state["cover"] == {"seat": 1, "callers": []}
    assert tab.session.next_deadline() is None
    assert tab.send("call", seat=2)["reason"] == "Bob is asked first."
    assert tab.send("pass")["code"] == "malformed"
    tab.send("show_cards", seat=1)
    tab.send("pass", seat=1)
    assert (tab.state["hand"], tab.state["cover"]["seat"]) == (None, 2)
    assert tab.send("pass", seat=1)["code"] == "stale"

    tab.send("show_cards", seat=2)
    assert tab.send("hint")["type"] == "answer"
    tab.send("call", seat=2)
    assert tab.state["you"]["turn"]
    assert sorted(tab.state["hand"]) == ["10C", "2S", "KD"]


def test_with_friends_there_is_no_race_and_each_sharer_has_time_of_their_own():
    top = sharing(calls="race")
    assert top.state("Ann")["settings"]["calls"] == "relaxed"
    assert "cannot race" in str(top.refused("Ann", "configure", calls="race"))
    top.play("Ann", *FITS)
    assert top.refused("Bob", "call", seat=0).code == "not_allowed"
    for seat in (1, 2):
        top.wait(19_999)
        assert top.state("Bob")["cover"]["seat"] == seat
        top.wait(1)
    assert top.table.turn == 1


def test_a_nearer_bot_answers_before_the_device_is_handed_over():
    top = sharing(calls="relaxed")
    top.do("Bob", "stand_in", seat=1, on=True)
    top.play("Ann", *FITS)
    assert top.state("Bob")["cover"]["seat"] is None
    top.fire()
    assert top.table.feed[-1].kind == "rummy"
    assert top.table.turn == 1


@pytest.mark.parametrize("card", ["7H", "KC"])
def test_sharp_eyes_offers_every_discard_to_all_at_once(card):
    top = sharing(calls="sharp")
    top.play("Ann", *FITS[:2], f"discard {card}")
    assert top.state("Bob")["cover"] == {"seat": None, "callers": [1, 2]}
    assert top.state("Bob")["call"]["ms"] == 5000
    if card == "KC":
        assert top.refused("Bob", "call", seat=2).code == "wrong_call"
    else:
        top.do("Bob", "call", seat=2)
        assert top.state("Bob")["cover"] == {"seat": 2, "callers": []}


def test_one_device_is_ready_cuts_and_agrees_for_all_its_seats():
    top = sharing()
    top.play("Ann", "draw", "meld 4H 5H 6H 7H", "discard KC")
    assert top.state("Bob")["you"]["nudge"] is None
    assert top.state("Ann")["you"]["nudge"] == 1
    for seat, who in enumerate(["Ann", "Bob", "Bob"]):
        top.do(who, "stand_in", seat=seat, on=True)
    top.wait(3_600_000)
    for seat in (1, 2):
        top.do("Bob", "stand_in", seat=seat, on=False)
    top.do("Bob", "ready")
    assert (top.table.cutter, top.state("Bob")["cut"]["yours"]) == (2, True)
    top.do("Bob", "cut", place=9)
    top.do("Ann", "request_finish")
    top.vote("Bob")
    assert top.table.over
    assert [player.name for player in top.record().players] == ["Ann", "Bob", "Cy"]
    assert rematch_setup(top.table).seats[2] == Seat("Cy", "Bob", companion=True)


def test_a_device_that_plays_alone_may_finish_early(tab):
    tab.post("request_finish")
    run_now(tab.session.attend())
    assert tab.session.table.over


def test_companions_come_and_go_with_their_device():
    top = Tabletop("Ann", "Bob")
    assert top.refused("Eve", "add_person", name="Di").code == "not_seated"
    assert top.refused("Bob", "add_person", name="ann").code == "not_allowed"
    for name in ("Cy", "", "Di"):
        top.do("Bob", "add_person", name=name)
    top.do("Ann", "arrange", order=[2, 0, 1, 3, 4])
    top.do("Bob", "join", name="Rob")
    top.do("Bob", "join", name="Sy", seat=0)
    assert top.refused("Bob", "join", name="Rob", seat=0).code == "not_allowed"
    assert top.table.names == ["Sy", "Ann", "Rob", "Player 4", "Di"]
    top.do("Ann", "remove", seat=4, name="Di")
    top.do("Bob", "remove", seat=3, name="Player 4")
    assert [seat["shares_with"] for seat in top.state("Ann")["seats"]] == [2, None, None]
    top.do("Bob", "leave")
    assert top.table.names == ["Ann"]


def test_a_removed_player_takes_their_companion_along():
    top = sharing()
    top.do("Ann", "remove", seat=1, name="Bob")
    assert top.table.names == ["Ann", "Max", "Bea"]
    assert not top.table.admits("Bob")


def test_a_new_device_gets_back_every_seat_of_a_lost_one():
    top = sharing()
    top.present = {"Ann", "new"}
    top.do("new", "request_seat", seat=2)
    assert "the seats of Bob and Cy" in top.state("Ann")["requests"][0]["text"]
    top.vote("Ann")
    assert (top.table.seat_of("new"), top.state("new")["you"]["seats"]) == (1, [1, 2])


def test_the_form_seats_up_to_eight_and_history_calls_nobody_you():
    setup = NewTableForm(person=["", "Cy"], bot=["easy"]).setup("me", None, friends=False)
    table = fold(opening_entries("me", setup, Ports(lambda: 0, think_inline, Random(1))))
    stored = SimpleNamespace(id="a", kind="table", owner="me", finished=False, created_at=0)
    stored.updated_at, stored.summary = 0, write_summary(table) | {"totals": [5, 0, 0, 0]}
    game = listed_game(Summary.of(stored), Person(("me",), "me"), 0)
    assert str(game.title) == "Pass and play: Player 1, Player 2, Cy and Max"
    assert str(game.standing) == "Round 1 · Player 1 leads"
    assert game.yours_alone
    with pytest.raises(Refusal, match="seats 8"):
        NewTableForm(person=[""] * 8).setup("me", None, friends=False)


def test_a_stored_log_with_a_shared_device_still_opens():
    table = fold(map(read_entry, map(json.loads, FIXTURE.read_text("utf-8").splitlines())))
    assert (table.seats_of("Bob"), table.turn) == ([1, 2], 2)
