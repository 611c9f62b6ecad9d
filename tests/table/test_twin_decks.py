"""A seat is sent the very same bytes from two decks that differ only in cards that it has not seen.

test_secrecy.py looks for hidden cards by name, and so must pass over hints and `thieves`, which
name cards wherever they are. Nothing is passed over here.
"""

import json
from functools import partial
from random import Random

import pytest

from rummy5000 import Round
from rummy5000.coach import hints
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.setup import Friends, Seat, Settings, Setup
from rummy5000.table.opening import opening_entries
from rummy5000.table.ports import Ports
from rummy5000.table.present.scene import Scene
from rummy5000.table.session.conversation import Conversation
from rummy5000.table.session.local import MemoryLog, run_now, think_inline
from rummy5000.table.session.reader import Reader
from rummy5000.table.session.session import Session
from rummy5000.table.tutor import Tutor
from rummy5000.words import ENGLISH
from support.players import Player

SEATED = ("Ann", "Bob", "Cy")
SEATS = {name: seat for seat, name in enumerate(SEATED)} | {"a watcher": None}


@pytest.fixture(autouse=True)
def hints_off_the_clock(monkeypatch):
    monkeypatch.setattr(hints, "hint", partial(hints.hint, think_ms=None))


class Sitting:
    """A dealt table of people only, since a bot's moves would follow its hidden cards."""

    def __init__(self, deck, calls, hint=hints.hint_steps):
        self.now, self.script = 0, []
        ports = Ports(lambda: self.now, think_inline, Random(1), Tutor(hint=hint))
        seats = tuple(Seat(name, name) for name in SEATED)
        setup = Setup(seats, Friends(), settings=Settings(calls=calls), decks=(tuple(deck),))
        log = MemoryLog(opening_entries("Ann", setup, ports))
        self.session = Session(fold(log.entries), log, ports)
        self.people = {name: Person(name, self.session) for name in SEATS}
        self.session.set_present(frozenset(SEATS))
        self.step("Ann", {"type": "deal"})

    @property
    def round(self):
        return self.session.table.play.round

    def step(self, name, command):
        """With no command, time runs on to the next deadline."""
        self.script.append((name, command))
        if command:
            text = json.dumps({"id": str(len(self.script)), **command})
            run_now(self.people[name].conversation.hear(text.encode()))
        else:
            self.now = max(self.now, self.session.next_deadline().ends)
            run_now(self.session.attend())
        for person in self.people.values():
            person.read(self.now)

    def play(self, rng):
        """One move, after the questions that a player might ask first."""
        for name in SEATED:
            person = self.people[name]
            if command := Player.next_command(person, rng):
                for question in person.questions(rng):
                    self.step(name, question)
                return self.step(name, {"type": command[0], **command[1]})
        return self.step(None, None)


class Person:
    def __init__(self, name, session):
        self.session, self.state, self.heard = session, {}, []
        self.reader = Reader(name, ENGLISH, lambda: None, pytest.fail, legal=True)
        self.conversation = Conversation(session, self.reader, registry=None)
        session.readers.add(self.reader)

    def read(self, now):
        for text in self.reader.take(self.session.scene(), now):
            self.heard.append(text)
            self.state |= json.loads(text).get("state", {})

    def questions(self, rng):
        at, hand = self.state["at"], self.state["hand"]
        yield {"type": "ask", "at": at, "depth": rng.randint(1, 4)}
        yield {"type": "ask", "at": at, "cards": rng.sample(hand, min(len(hand), 2))}
        for meld in [move for move in self.state["legal"] if move.startswith("meld")][:3]:
            cards = [card.partition("=")[0] for card in meld.split()[1:]]
            yield {"type": "ask", "at": at, "cards": cards}
        yield {"type": "move", "at": at, "moves": ["take 30"]}
        if self.state["you"]["seat"] == 0:
            yield {"type": "hint", "at": at}


def was_told_of_thieves(person):
    return any('"thieves":["' in text for text in person.heard)


def half_a_round(seed, calls):
    """It stops between turns, when every card that made a move legal has been shown."""
    deck = Round.shuffled(players=3, dealer=2, seed=seed).deck
    sitting, rng = Sitting(deck, calls), Random(seed)
    ann = sitting.people["Ann"]
    while not (sitting.round.view(None).phase == "pickup" and was_told_of_thieves(ann)):
        sitting.play(rng)
        assert not sitting.round.over
    return sitting


def twin_of(sitting, name, calls):
    """The same commands, on a deck in which each card that they have not seen has moved."""
    view = sitting.round.view(SEATS[name])
    seen = {*(view.hand or ()), *view.pile, *view.upcards, view.first_discard}
    seen |= {card for event in view.history for card in (*event.cards, *event.move.cards)}
    unseen = [card for card in sitting.round.deck if card not in seen]
    moved = dict(zip(unseen, unseen[1:] + unseen[:1], strict=True))
    assert len(moved) > 10
    # What a hint says to Ann is nothing to the others, and takes most of the time.
    hint = hints.hint_steps if name == "Ann" else lambda _: []
    twin = Sitting([moved.get(card, card) for card in sitting.round.deck], calls, hint)
    for sender, command in sitting.script[1:]:
        twin.step(sender, command)
    return twin


@pytest.mark.parametrize(("seed", "calls"), [(7, "race"), (5, "relaxed"), (3, "sharp")])
def test_what_is_sent_does_not_depend_on_unseen_cards(seed, calls):
    sitting = half_a_round(seed, calls)
    assert any('"steps"' in text for text in sitting.people["Ann"].heard)
    for name, person in sitting.people.items():
        assert twin_of(sitting, name, calls).people[name].heard == person.heard, name


def test_a_leak_that_names_no_card_is_found(monkeypatch):
    honest = Scene.state_for

    def leaky(scene, *arguments):
        hand = scene.table.play.round.view(1).hand if scene.table.play else ()
        return {**honest(scene, *arguments), "aside": sum(map(ord, "".join(hand)))}

    monkeypatch.setattr(Scene, "state_for", leaky)
    sitting = half_a_round(7, "race")
    twin = twin_of(sitting, "Cy", "race")
    assert twin.people["Cy"].heard != sitting.people["Cy"].heard
