"""Tells what happens at the table, from one seat's view of it."""

from collections.abc import Sequence
from itertools import groupby

from rummy5000 import Round, View
from rummy5000.engine.names import card_symbol, count
from rummy5000.engine.view import Event
from rummy5000.narration.moves import describe_event, describe_floating, describe_last_turns
from rummy5000.table.model.names import YOU
from rummy5000.terminal.screen import Screen
from rummy5000.terminal.wording import wild_words


class Narrator:
    def __init__(self, screen: Screen, names: Sequence[str]) -> None:
        self._screen = screen
        self.names = names

    def tell_deal(self, round_: Round) -> None:
        view = round_.view(None)
        self._screen.heading(f"Round {round_.number}: {self.names[view.dealer]} dealt")
        for step in range(1, view.players + 1):
            seat = (view.dealer + step) % view.players
            upcard, dealt = card_symbol(view.upcards[seat]), count(view.dealt[seat], "card")
            self._tell(f"{self.names[seat]} turned up the {upcard}, and got {dealt} in all.")
        card = card_symbol(view.extra_card or view.upcards[view.dealer])
        source = "extra card" if view.extra_card else "upcard"
        self._tell(f"The dealer's {source} is the {card}: {wild_words(view)}.", "bold")

    def retell(self, round_: Round, listener: int | None, start: int) -> None:
        """The round's moves from number `start` on. Only the listener's own draws are named."""
        view = round_.view(listener)
        events = [event for event in view.history[start:] if not _declines_a_call(event)]
        for seat, turn in groupby(events, key=lambda event: event.seat):
            self._tell_turn(view, seat, list(turn))

    def recap(self, round_: Round, listener: int) -> None:
        """Tell what has happened since the listener's last turn, or since the deal."""
        history = round_.view(listener).history
        start = len(history)
        while start and history[start - 1].seat == listener:
            start -= 1
        while start and (
            history[start - 1].seat != listener or _declines_a_call(history[start - 1])
        ):
            start -= 1
        if start:
            self._screen.heading(f"Round {round_.number}: since your last turn")
        else:
            self.tell_deal(round_)
        self.retell(round_, listener, start)

    def _tell_turn(self, view: View, seat: int, events: list[Event]) -> None:
        """One paragraph for the whole of it, so that eight players' turns fit on a screen."""
        name = None if self.names[seat] == YOU else self.names[seat]
        story = [describe_event(event, view, name) for event in events]
        latest = next(e for e in view.history[::-1] if e.seat == seat and not _declines_a_call(e))
        if view.floating(seat) and events[-1] is latest:
            story.append(describe_floating(name))
        if seat == view.went_out and view.last_turns and events[-1] is latest:
            you = self.names.index(YOU) if YOU in self.names else None
            story.append(describe_last_turns(view, self.names, you))
        called = any(event.move.kind == "rummy" for event in events)
        self._tell(" ".join(map(str, story)), "yellow" if called else "")

    def _tell(self, sentence: str, style: str = "") -> None:
        self._screen.say(sentence, style, indent=2, hanging=2)


def _declines_a_call(event: Event) -> bool:
    return event.offer and event.move.kind == "pass"
