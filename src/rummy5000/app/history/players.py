"""Who is who in some games."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rummy5000.app.games.summary import Summary
from rummy5000.app.host import Host
from rummy5000.app.rooms.model import Room
from rummy5000.engine.players import name_key
from rummy5000.ports.logs import is_id
from rummy5000.table.model.names import DEFAULT_NAMES, ERASED_NAME, ERASED_PREFIX, shown_name
from rummy5000.table.model.setup import Seat
from rummy5000.words import Language, render


@dataclass(frozen=True)
class Player:
    """Told apart by `key` alone, since people change their names, and share them."""

    key: str
    name: str = field(compare=False)
    bot: str | None = field(default=None, compare=False)


class Players:
    """Someone at a table is their person, under their name in a room or else their latest.

    A name with nobody behind it, on a scorepad or a shared device, is the person of that name if
    there is just one. On a room's scorepad it is whoever the room has tied it to, or a guest.
    """

    def __init__(
        self,
        seats: Iterable[Seat],
        rooms: Sequence[Room],
        person_of: Mapping[str, str],
        language: Language,
    ) -> None:
        self._person_of, self._language = person_of, language
        self._players: dict[str, Player] = {}
        self._namesakes = defaultdict[str, set[Player]](set)
        self._tied: dict[str, list[Player | None]] = {}
        for room in rooms:
            members = {each.number: self._person(each.visitor, each.name) for each in room.everyone}
            for pad, ties in room.pads.items():
                self._tied[pad] = [members.get(number or 0) for number in ties]
        for seat in sorted(seats, key=lambda seat: seat.name in DEFAULT_NAMES):
            if seat.visitor and not seat.companion:
                self._namesakes[name_key(self._shown(seat.name))].add(self.in_seat(seat))

    def _shown(self, name: str) -> str:
        return render(shown_name(name), self._language)

    def _person(self, visitor: str, name: str) -> Player:
        key = self._person_of.get(visitor, visitor)
        if key.startswith(ERASED_PREFIX):
            name = f"{ERASED_NAME} {1 + sum(k.startswith(ERASED_PREFIX) for k in self._players)}"
        elif is_id(key):  # erased by version 0.1, which gave them another id in each game
            key = name = ERASED_NAME
        return self._players.setdefault(key, Player(key, name))

    def in_seat(self, seat: Seat) -> Player:
        name = self._shown(seat.name)
        if seat.bot:
            return Player(f"bot:{seat.bot}:{name_key(name)}", name, seat.bot)
        if seat.visitor and not seat.companion:
            return self._person(seat.visitor, name)
        namesakes = self._namesakes[name_key(name)]
        return next(iter(namesakes)) if len(namesakes) == 1 else guest(name)

    def in_round(self, game: Summary, number: int) -> list[Player]:
        seats = game.players_in(number)
        if (ties := self._tied.get(game.id)) is not None:
            found = [
                tied or (self.in_seat(seat) if seat.visitor else guest(seat.name))
                for tied, seat in zip(ties, seats, strict=True)
            ]
        else:
            found = [self.in_seat(seat) for seat in seats]
        # Nobody has two seats in one round, whatever names and browsers they have gone by.
        return [
            one
            if one not in found[:place] and (found.count(one) == 1 or seat.visitor)
            else guest(seat.name)
            for place, (one, seat) in enumerate(zip(found, seats, strict=True))
        ]


def guest(name: str) -> Player:
    return Player(f"name:{name_key(name)}", name)


async def players_in(
    host: Host, games: Sequence[Summary], rooms: Iterable[Room], language: Language
) -> Players:
    rooms = list(rooms)
    seats = [seat for game in games for seat in (*game.seats, *(f.holder for f in game.former))]
    visitors = {seat.visitor for seat in seats} | {m.visitor for r in rooms for m in r.everyone}
    taken_back = [pair for game in games for pair in game.reclaimed]
    visitors.update(*taken_back)
    person_of = await host.store.people.person_ids(filter(None, visitors)) if host.shared else {}
    # Whoever took a seat back counts as its earlier holder. That opens none of their other games.
    for old, new in taken_back:
        same = {person_of.get(old, old), person_of.get(new, new)}
        person_of |= {v: min(same) for v in visitors if v and person_of.get(v, v) in same}
    return Players(seats, rooms, person_of, language)
