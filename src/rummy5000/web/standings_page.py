"""What standings.html is handed, and who is who in the games that it covers."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rummy5000.engine.players import name_key
from rummy5000.scorepad.standings import PastGame, Person, head_to_head, standings
from rummy5000.table.holders import holders_in
from rummy5000.table.model.names import DEFAULT_NAMES, shown_name
from rummy5000.table.model.setup import Seat
from rummy5000.table.summary import read_holders
from rummy5000.web.game_list import StoredGame
from rummy5000.words import Language, render


@dataclass(frozen=True)
class Known:
    """What a family room knows: whose each browser is, and each seat of its scorepads."""

    visitors: Mapping[str, Person] = field(default_factory=dict)
    pads: Mapping[str, Sequence[Person | None]] = field(default_factory=dict)


class People:
    """Someone at a table is their visitor, under the latest name that they gave.

    A name with no visitor behind it, on a scorepad or a shared device, is the person of that name
    if there is just one. On a room's scorepad it is whoever the room has tied it to, or nobody.
    """

    def __init__(self, tables: Iterable[StoredGame], known: Known, language: Language) -> None:
        self._known, self._language = known, language
        own_seats = [
            (seat.visitor, seat.name)
            for seats, former in (read_holders(table.summary) for table in tables)
            for seat in (*seats, *(each.holder for each in former))
            if seat.visitor and not seat.companion
        ]
        self._visitors = dict(known.visitors)
        self._namesakes: dict[str, set[Person]] = {}
        for visitor, name in sorted(own_seats, key=lambda seat: seat[1] in DEFAULT_NAMES):
            shown = self._shown(name)
            person = self._visitors.setdefault(visitor, Person(visitor, shown))
            self._namesakes.setdefault(name_key(shown), set()).add(person)

    def _shown(self, name: str) -> str:
        return render(shown_name(name), self._language)

    def _named(self, name: str) -> Person:
        namesakes = self._namesakes.get(name_key(name), set())
        return next(iter(namesakes)) if len(namesakes) == 1 else guest(name)

    def in_seat(self, seat: Seat) -> Person:
        if seat.visitor is None:
            return Person(f"bot:{seat.bot}:{name_key(seat.name)}", seat.name, seat.bot)
        return (
            self._named(self._shown(seat.name)) if seat.companion else self._visitors[seat.visitor]
        )

    def on_pad(self, pad: StoredGame) -> list[Person]:
        names = pad.summary["names"]
        if (ties := self._known.pads.get(pad.id)) is not None:
            return [tied or guest(name) for tied, name in zip(ties, names, strict=True)]
        people = [self._named(name) for name in names]
        # Two names that one visitor has gone by cannot both be theirs on one scorepad.
        return [
            person if people.count(person) == 1 else guest(name)
            for person, name in zip(people, names, strict=True)
        ]


def guest(name: str) -> Person:
    return Person(f"name:{name_key(name)}", name)


def past_game(game: StoredGame, people: People) -> PastGame:
    summary, rounds = game.summary, len(game.summary["scores"])
    if game.kind == "scorepad":
        players = [people.on_pad(game)] * rounds
    else:
        seats, former = read_holders(summary)
        lineups = (holders_in(number, seats, former) for number in range(1, rounds + 1))
        players = [[people.in_seat(seat) for seat in lineup] for lineup in lineups]
    finished = game.finished and not summary.get("table")
    return PastGame(players, summary["scores"], summary["totals"], finished, summary["winner"])


def standings_page(
    stored: Iterable[StoredGame], language: Language, known: Known | None = None
) -> dict[str, Any]:
    """`stored` has the latest first."""
    games = list(stored)
    people = People((game for game in games if game.kind == "table"), known or Known(), language)
    played = [game for game in games if game.summary.get("scores")]
    pads = [game for game in played if game.kind == "scorepad"]
    tables = [game for game in played if game.kind == "table"]
    ranked = standings(past_game(game, people) for game in (*pads, *tables))
    # A game that has moved is counted where it went, once a round has been played there.
    table_ids = {table.id for table in tables}
    left_behind = {pad.summary.get("from_table") for pad in pads}
    return {
        "standings": ranked,
        "head_to_head": head_to_head(ranked),
        "on_paper": sum(pad.summary.get("table") not in table_ids for pad in pads),
        "online": sum(table.finished or table.id not in left_behind for table in tables),
    }
