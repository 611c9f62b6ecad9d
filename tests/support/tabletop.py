"""A table with no server: its rules, under a clock that the test turns.

People are known by name, which is also their visitor id.
"""

import json
from random import Random

import pytest

from rummy5000 import IllegalMove, Rules
from rummy5000.learn.tutor import TUTOR
from rummy5000.protocol.commands import read_message
from rummy5000.protocol.refusal import Refusal
from rummy5000.table import timing
from rummy5000.table.decide.dispatch import decide
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import Entry, Opened, read_entry, write_entry
from rummy5000.table.model.setup import Friends, Seat, Settings, Setup, seat_bots
from rummy5000.table.model.state import Moment
from rummy5000.table.ports import Ports
from rummy5000.table.present.scene import Scene, events_for
from rummy5000.table.record import game_record
from rummy5000.table.session.local import run_now, think_inline
from rummy5000.table.session.thinking import bot_moves
from support.decks import stacked_deck

# For three, dealt by the last, with 2s wild. The first seat draws the 9♣ and can meld 4♥ 5♥ 6♥.
# Its 7♥ then fits that run, and its 9♣ fits nothing.
HANDS = ("4H 5H 6H 7H KC", "3C 9D JS QD", "2S 10C KD")
DECK = stacked_deck(*HANDS, pile="8S", stock="9C 4S 6D")


def as_json(data):
    return json.loads(json.dumps(data, default=str))


class Tabletop:
    def __init__(self, *names, bots=(), rules=None, settings=None, tutor=TUTOR, seed=0, **setup):
        seats = seat_bots([Seat(name, name) for name in names], bots)
        kind = setup.pop("kind", Friends())
        setup = Setup(seats, kind, Rules(**rules or {}), Settings(**settings or {}), **setup)
        self.now = 1_800_000_000_000
        self.present = set(names)
        self.awake_since = 0
        self.rng = Random(seed)
        self.tutor = tutor
        self.ports = Ports(lambda: self.now, think_inline, self.rng, self.tutor)
        self.log = []
        self.table = None
        self.append([Opened(names[0], setup)])

    @classmethod
    def dealt(cls, *names, deck=DECK, **options):
        top = cls(*names, decks=(tuple(deck),), **options)
        top.do(names[0], "deal")
        return top

    @property
    def moment(self):
        return Moment(self.now, frozenset(self.present), self.rng, self.awake_since)

    @property
    def deadline(self):
        return timing.next_deadline(self.table, self.moment)

    def scene(self, table=None):
        return Scene(table or self.table, self.moment, "table", "CODE", None, self.tutor)

    def state(self, who):
        return as_json(self.scene().state_for(who, legal=True))

    def events(self, who):
        return as_json(events_for(self.table, who, None))

    def record(self):
        return game_record(self.table, map(read_entry, self.log))

    def do(self, who, kind, **keys):
        """Send a command, about the present position unless it says otherwise."""
        if kind in ("move", "undo"):
            keys.setdefault("at", self.table.position)
        elif kind in ("call", "pass", "cut", "ready"):
            keys.setdefault("window", self.table.position)
        command = read_message(json.dumps({"type": kind, "id": "1", **keys}).encode())
        guide = self.tutor.guide(self.table.setup.kind)
        self.append(decide(self.table, who, command, self.moment, guide))
        self.wait(0)

    def refused(self, who, kind, **keys):
        with pytest.raises((Refusal, IllegalMove)) as refusal:
            self.do(who, kind, **keys)
        return refusal.value

    def play(self, who, *commands):
        for move in commands:
            self.do(who, "move", moves=[move])

    def vote(self, who, yes=True):
        self.do(who, "vote", request=self.state(who)["requests"][0]["id"], yes=yes)

    def wait(self, ms):
        """Let the time pass, and all that falls due in it."""
        until = self.now + ms
        while (due := self.deadline) and due.ends <= until:
            self.fire()
        self.now = until

    def fire(self):
        """Go on to the next deadline."""
        due = self.deadline
        self.now = max(self.now, due.ends)
        moves = ()
        if due.task == "bot_turn":
            moves = run_now(bot_moves(self.table, self.ports, self.commit))
        self.append(timing.fire(self.table, due.task, self.moment, moves))

    async def commit(self, decision):
        self.append(decision(self.table, self.moment))

    def append(self, events):
        if events:
            self.log.append(as_json(write_entry(Entry(self.now, tuple(events)))))
            self.table = fold([read_entry(self.log[-1])], self.table)
