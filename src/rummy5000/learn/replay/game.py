"""The game behind a replay or a review: a table's finished rounds, or a file that was opened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rummy5000.bots.search.worlds import game_chances
from rummy5000.coach.rounds import single_rounds
from rummy5000.engine.core.terms import terms_for
from rummy5000.engine.outcome import winner_of
from rummy5000.records.game_file import GameRecord, Player
from rummy5000.table.model.names import YOU, shown_name
from rummy5000.words import ExplainedError, t

TABLE, FILE = "/t/{table_id}", "/replay/{file_id}"

Rounds = Mapping[int, GameRecord]  # each as a game of its own, by number


class NotInGame(ExplainedError, LookupError):
    """An address names a round or a seat that the game does not have."""


def numbered_rounds(record: GameRecord) -> Rounds:
    return dict(enumerate(single_rounds(record), start=1))


@dataclass(frozen=True)
class Studied:
    """`link` is the start of its pages' addresses. `you` is the visitor's seat; a file has none."""

    link: str
    players: Sequence[Player]
    rounds: Rounds
    you: int | None

    def round_numbered(self, number: int) -> GameRecord:
        if single := self.rounds.get(number):
            return single
        raise NotInGame(
            t("Round {number} of this game has not been played to its end.", number=number)
        )

    def own_rounds(self) -> list[tuple[int, GameRecord]]:
        """Those that the visitor played themselves, with their numbers."""
        rounds = self.rounds.items()
        return [(n, each) for n, each in rounds if self.you not in dict(each.rounds[0].played_by)]

    def checked_seat(self, seat: int | None) -> int:
        """The seat asked for, or else the visitor's, or else the first person's."""
        if seat is None:
            people = (seat for seat, player in enumerate(self.players) if player.bot is None)
            return next(people, 0) if self.you is None else self.you
        if not 0 <= seat < len(self.players):
            raise NotInGame(t("This game has no seat {seat}.", seat=seat))
        return seat

    def to_review(
        self, number: int | None, seat: int | None, alone: bool
    ) -> tuple[Rounds, list[int]]:
        """The rounds, and the seats in order: this one first, then the rest unless `alone`."""
        rounds = self.rounds if number is None else {number: self.round_numbered(number)}
        first = self.checked_seat(seat)
        return rounds, [first, *(s for s in range(len(self.players)) if s != first and not alone)]

    def outline(self, number: int | None, seat: int | None) -> dict[str, Any]:
        """What the replay and the review are told of the game."""
        single = self.round_numbered(1 if number is None else number)
        return {
            "link": self.link,
            "back": "/replay" if self.you is None else self.link,
            "seats": [{"name": shown_name(each.name), "bot": each.bot} for each in self.players],
            "you": self.you,
            "reader": self._reader(),
            "seat": self.checked_seat(seat),
            "round": number,
            "rounds": len(self.rounds),
            "chances": self._chances(),
            "target": single.rules.target,
            "decided": number is not None or self._won_on_these_rounds(),
        }

    def _chances(self) -> list[list[float]]:
        """Each seat's chance of winning, before the first round and after each."""
        terms = terms_for(self.rounds[1].rules, 1, ())
        return [
            [round(chance, 2) for chance in game_chances(totals, terms, played)]
            for played, totals in enumerate(self._totals())
        ]

    def _totals(self) -> list[list[int]]:
        """Before the first round, and after each that was finished."""
        found = [list(self.rounds[1].starting_totals or [0] * len(self.players))]
        for single in self.rounds.values():
            if scores := single.rounds[0].scores:
                found.append([sum(pair) for pair in zip(found[-1], scores, strict=True)])
        return found

    def _reader(self) -> int | None:
        """The seat to speak of as "you": in a file, that of a player who gave no name."""
        nameless = (seat for seat, player in enumerate(self.players) if player.name == YOU)
        return next(nameless, None) if self.you is None else self.you

    def _won_on_these_rounds(self) -> bool:
        start, *later = self._totals()
        is_whole = len(later) == len(self.rounds) and not any(start)
        return is_whole and winner_of(later[-1], self.rounds[1].rules, len(later)) is not None
