"""A table with no server and no event loop, as the terminal or a browser runs one."""

import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from pydantic import ConfigDict, TypeAdapter

from rummy5000 import Rules
from rummy5000.protocol import commands
from rummy5000.protocol.messages import Outgoing
from rummy5000.protocol.refusal import NotSaved
from rummy5000.protocol.state import State
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import read_entry, write_entry
from rummy5000.table.model.setup import Friends, Lesson, Practice, Private, Seat, Setup, seat_bots
from rummy5000.table.opening import opening_entries
from rummy5000.table.ports import Ports
from rummy5000.table.present.scene import Scene
from rummy5000.table.session.conversation import Conversation
from rummy5000.table.session.local import MemoryLog, run_now, think_inline
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.session import Session
from rummy5000.words import ENGLISH, language_for
from support.players import Player
from support.tabletop import DECK, Tabletop

MANUAL = Path(__file__).parents[2] / "docs/protocol.md"
EXACT = ConfigDict(extra="forbid", strict=True)
SENT, STATE = TypeAdapter(Outgoing, config=EXACT), TypeAdapter(State | None, config=EXACT)
SEATS = seat_bots([Seat("You", "me")], ["easy", "medium"])
STACKED = Setup(SEATS, decks=(tuple(DECK),))

IMPORT_ALL = """
import importlib, pkgutil, sys
import rummy5000.table as table
for module in pkgutil.walk_packages(table.__path__, "rummy5000.table."):
    importlib.import_module(module.name)
print(*sys.modules)
"""


class Device:
    """A whole host for one person. Every message that it is sent must match its type exactly."""

    def __init__(self, setup=STACKED, language="en", log=None):
        self.now, self.state, self.events, self.sent = 0, {}, [], 0
        ports = Ports(lambda: self.now, think_inline, Random(1))
        self.log = log or MemoryLog(opening_entries("me", setup, ports))
        self.session = Session(fold(self.log.entries), self.log, ports)
        self.reader = Reader("me", language_for(language), lambda: None, pytest.fail, legal=True)
        self.conversation = Conversation(self.session, self.reader, registry=None)
        self.session.readers.add(self.reader)
        self.session.set_present(frozenset({"me"}))
        self.read()

    def read(self):
        for text in self.reader.take(self.session.scene(), self.now):
            message = SENT.validate_json(text)
            if message["type"] == "state":
                self.state |= message["state"]
                self.events += message["events"]
                STATE.validate_json(json.dumps(self.state))
            else:
                self.reply = message

    def send(self, kind, **keys):
        self.sent += 1
        command = {"type": kind, "id": str(self.sent), **keys}
        run_now(self.conversation.hear(json.dumps(command).encode()))
        self.read()
        return self.reply

    def draw(self, **keys):
        return self.send("move", **{"at": self.state["at"], "moves": ["draw"], **keys})

    def play_to_the_end(self):
        rng = Random(2)
        while not self.state["end"]:
            if self.state["you"]["turn"]:
                self.send("ask", at=self.state["at"], depth=1)
                self.send("ask", at=self.state["at"], cards=self.state["hand"][:1])
            if command := Player.next_command(self, rng):
                assert self.send(command[0], **command[1])["type"] == "ok"
            if due := self.session.next_deadline():
                self.now = max(self.now, due.ends)
                assert run_now(self.session.attend())
                self.read()
        return self


def test_the_table_loads_no_sql_event_loop_processes_or_terminal_library():
    loaded = subprocess.check_output([sys.executable, "-c", IMPORT_ALL], text=True).split()
    assert "rummy5000.table.session.conversation" in loaded
    heavy = {"sqlalchemy", "sqlite3", "asyncio", "subprocess", "multiprocessing", "rich", "numpy"}
    assert heavy.isdisjoint(loaded)


def test_a_seeded_game_is_the_same_in_two_languages_and_shares_no_sentence():
    setup = Setup(SEATS, rules=Rules(target=500))
    english, spanish = (Device(setup, language).play_to_the_end() for language in ("en", "es"))
    assert english.state["sheet"] == spanish.state["sheet"]
    assert max(english.state["sheet"]["totals"]) >= 500
    said = [{event["text"] for event in device.events} for device in (english, spanish)]
    assert said[0].isdisjoint(said[1])


def test_someone_with_no_name_is_addressed_and_never_spoken_of():
    device = Device(language="es")
    device.send("stand_in", seat=0, on=True)
    device.send("stand_in", seat=0, on=False)
    assert [event["text"] for event in device.events[-2:]] == [
        "Un bot hace de suplente por ti.",
        "Recuperaste el asiento.",
    ]
    assert device.state["seats"][0] | {"name": "Tú", "unnamed": True} == device.state["seats"][0]


def test_a_move_that_is_not_saved_is_not_shown_and_can_be_sent_again(monkeypatch):
    async def refuse(*_):
        raise NotSaved("The store is full.")

    device = Device()
    with monkeypatch.context() as patch:
        patch.setattr(device.log, "append", refuse)
        assert device.draw(id="a")["code"] == "not_saved"
    assert len(device.state["hand"]) == 5
    assert device.draw(id="a")["type"] == "ok"
    assert len(device.state["hand"]) == 6


def test_two_sessions_on_one_log_cannot_fork_it():
    first = Device()
    second, third = Device(log=first.log), Device(log=first.log)
    first.draw(id="a")
    assert second.draw(id="a")["type"] == "ok"
    assert third.draw(id="b")["code"] == "stale"
    assert first.state["hand"] == second.state["hand"] == third.state["hand"]


def test_a_session_can_be_played_without_a_reader():
    session = Device().session
    draw = commands.Move(type="move", id="1", at=session.table.position, moves=("draw",))
    run_now(session.do("me", draw))
    assert str(session.table.feed[-1].told_to(0)) == "You drew the 9♣."


def within(part, whole):
    if isinstance(part, dict):
        return all(within(value, whole[key]) for key, value in part.items())
    if isinstance(part, list):
        return len(part) == len(whole) and all(map(within, part, whole))
    return part == whole


def test_the_exchange_in_the_manual_is_what_happens():
    device, sent = Device(), []
    exchange = MANUAL.read_text("utf-8").split("```text\n")[1].split("```")[0]
    for way, text in re.findall(r"^([<>]) (.*(?:\n .*)*)", exchange, re.MULTILINE):
        if way == ">":
            assert not sent
            run_now(device.conversation.hear(text.encode()))
            sent = device.reader.take(device.session.scene(), device.now)
        else:
            assert within(json.loads(text), json.loads(sent.pop(0))), text
    assert len(device.log.entries) == 3


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        (Private(), [False, None, None]),
        (Friends(), [True, None, None]),
        (Lesson("runs"), [False, "runs", None]),
        (Practice(("draw",), "/back"), [False, None, {"moves": ["draw"], "back": "/back"}]),
    ],
)
def test_a_kind_reads_back_and_so_do_the_keys_of_an_older_log(kind, keys):
    opening = Device(Setup(SEATS, kind, decks=STACKED.decks)).log.entries[0]
    stored = write_entry(opening)
    assert read_entry(stored) == opening
    setup = stored["events"][0]["setup"]
    del setup["kind"]
    setup.update(zip(("friends", "lesson", "practice"), keys, strict=True))
    assert read_entry(stored) == opening


@pytest.mark.parametrize("settings", [{}, {"calls": "sharp", "turn_seconds": 15}, {"slow": True}])
def test_updates_add_up_to_the_whole_state_for_every_seat_and_a_watcher(settings):
    top = Tabletop("Ann", "Bob", bots=["easy"], settings=settings, rules={"rounds": 2})
    top.do("Ann", "deal")
    rng, scene = Random(3), None
    readers = [Reader(who, ENGLISH, None, None, legal=True) for who in ("Ann", "Bob", "Eve")]
    screens = [SimpleNamespace(state={}, events=[]) for _ in readers]
    while not top.table.over:
        scene = Scene(top.table, top.moment, "table", "CODE", None, top.tutor, scene)
        wishes = []
        for reader, screen in zip(readers, screens, strict=True):
            if rng.random() < 0.1:  # a slow screen skips a state
                continue
            for update in map(json.loads, reader.take(scene, top.now)):
                screen.state |= update["state"]
                screen.events += update["events"]
            screen.state.pop("recap", None)
            assert screen.state == top.state(reader.visitor)
            since_deal = top.events(reader.visitor)
            assert screen.events[len(screen.events) - len(since_deal) :] == since_deal
            if command := Player.next_command(screen, rng):
                wishes.append((reader.visitor, *command))
        if wishes and rng.random() < 0.95:
            who, kind, keys = rng.choice(wishes)
            top.do(who, kind, **keys)
        elif top.deadline:
            top.fire()
