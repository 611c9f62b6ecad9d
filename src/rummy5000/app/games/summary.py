"""One leg of a game, at a table or on a scorepad, as every list, standing and count reads it.

A game is played in legs, of which one is open at a time. Each starts from the totals of the last.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rummy5000.ports.logs import LogInfo
from rummy5000.ports.people import Person
from rummy5000.table.holders import holders_in
from rummy5000.table.model.setup import Seat
from rummy5000.table.model.state import Former

TABLE, PAD = "table", "scorepad"
GAMES = (TABLE, PAD)
# A stored summary's key, where a restored backup had played a game on differently.
FORK_OF = "fork_of"


@dataclass(frozen=True, slots=True)
class Summary:
    """`scores` has a row for each finished round. Times are in seconds since the epoch."""

    id: str
    owner: str
    on_paper: bool
    # Nothing more is to be played in this leg.
    closed: bool
    begun: float
    updated: float
    # On a scorepad, a seat has a visitor only if the game came from a table.
    seats: Sequence[Seat]
    former: Sequence[Former]
    totals: Sequence[int]
    scores: Sequence[Sequence[int]]
    target: int
    winner: int | None
    # The id of the leg in which the game went on.
    next_leg: str | None
    # The id of the game whose first rounds this one shares.
    fork_of: str | None
    # The rest are for a table. `round` is 0 in its lobby.
    round: int
    friends: bool
    slow: bool
    # The seat to move, if a person is to play it.
    turn: int | None
    # The date, if this is a daily deal.
    day: str | None
    # Those whose answer is awaited, and those who were seated for a rematch while elsewhere.
    asked: Sequence[str]
    invited: Sequence[str]
    # The old id and the new, for each seat that was taken back from another browser.
    reclaimed: Sequence[Sequence[str]]

    @classmethod
    def of(cls, log: LogInfo) -> "Summary":
        """The keys are written by `table.summary` and `scorepad.view`, and older logs lack some."""
        stored, on_paper = log.summary, log.kind == PAD
        names, nobody = stored["names"], [None] * len(stored["names"])
        columns = zip(
            names, stored.get("visitors", nobody), stored.get("bots", nobody), strict=True
        )
        companions = stored.get("companions", ())
        return cls(
            id=log.id,
            owner=log.owner,
            on_paper=on_paper,
            closed=log.finished,
            begun=log.created_at,
            updated=log.updated_at,
            seats=[Seat(*each, companion=n in companions) for n, each in enumerate(columns)],
            former=[
                Former(each["seat"], each["rounds"], Seat(**each["holder"]))
                for each in stored.get("former", ())
            ],
            totals=stored["totals"],
            scores=stored["scores"],
            target=stored["target"],
            winner=stored["winner"],
            next_leg=stored.get("table" if on_paper else "scorepad"),
            fork_of=stored.get(FORK_OF),
            round=stored.get("round", 0),
            friends=stored.get("friends", False),
            slow=stored.get("slow", False),
            turn=stored.get("turn"),
            day=stored.get("daily"),
            asked=stored.get("asked", ()),
            invited=stored.get("invited", ()),
            reclaimed=stored.get("reclaimed", ()),
        )

    @property
    def link(self) -> str:
        return f"/scorepad/{self.id}" if self.on_paper else f"/t/{self.id}"

    @property
    def status(self) -> Literal["lobby", "playing", "finished"]:
        return "finished" if self.closed else "playing" if self.round or self.on_paper else "lobby"

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def visitors(self) -> list[str | None]:
        return [seat.visitor for seat in self.seats]

    @property
    def bots(self) -> list[str | None]:
        return [seat.bot for seat in self.seats]

    def seats_of(self, person: Person) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.visitor in person.ids]

    def is_turn_of(self, person: Person) -> bool:
        return self.turn in self.seats_of(person)

    def players_in(self, round_number: int) -> list[Seat]:
        return holders_in(round_number, self.seats, self.former)

    def after_round(self, number: int) -> "Summary":
        """The leg as it stood then, for someone who has had no part in it since."""
        later = self.scores[number:]
        totals = [total - sum(row[seat] for row in later) for seat, total in enumerate(self.totals)]
        seats, scores = self.players_in(number), self.scores[:number]
        return replace(self, seats=seats, scores=scores, totals=totals, winner=None, turn=None)


def summaries(logs: Iterable[LogInfo]) -> list[Summary]:
    """Other kinds of log, such as lessons, are left out."""
    return [Summary.of(log) for log in logs if log.kind in GAMES]


def repeated_rounds(games: Sequence[Summary]) -> set[tuple[str, int]]:
    """By game and number, the rounds that a fork earlier in the list has too. They count once."""
    forked = {game.fork_of for game in games}
    first_in: dict[object, str] = {}
    return {
        (game.id, number)
        for game in games
        if (origin := game.fork_of or game.id) in forked
        for number, row in enumerate(game.scores, start=1)
        if first_in.setdefault((origin, number, *row), game.id) != game.id
    }
