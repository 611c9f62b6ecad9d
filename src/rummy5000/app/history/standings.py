"""How each person has done over many games, wherever they were played."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rummy5000.app.games.summary import Summary, repeated_rounds
from rummy5000.app.history.players import Player, Players, players_in
from rummy5000.app.host import Host
from rummy5000.app.rooms.model import Room
from rummy5000.words import Language


@dataclass
class Standing:
    """`ahead_of` counts the games that this person finished with more points than each other."""

    person: Player
    games: int = 0
    won: int = 0
    scores: list[int] = field(default_factory=list)
    ahead_of: Counter[Player] = field(default_factory=Counter)

    @property
    def best(self) -> int:
        return max(self.scores)

    @property
    def average(self) -> float:
        return sum(self.scores) / len(self.scores)


def standings(games: Sequence[Summary], players: Players) -> list[Standing]:
    """Most wins first, then the best average. A person keeps the name that comes first.

    A round counts as soon as it is played, for whoever played it. A game counts once it is
    finished, for those who played its last round.
    """
    found: dict[Player, Standing] = {}
    repeated = repeated_rounds(games)
    for game in sorted(games, key=lambda game: not game.on_paper):
        steady = None if game.former else players.in_round(game, 0)
        for number, scores in enumerate(game.scores, start=1):
            if (game.id, number) not in repeated:
                lineup = steady or players.in_round(game, number)
                for person, score in zip(lineup, scores, strict=True):
                    found.setdefault(person, Standing(person)).scores.append(score)
        has_ended = game.closed and not game.next_leg
        finishers = players.in_round(game, len(game.scores)) if has_ended else []
        for seat, person in enumerate(finishers):
            standing = found.setdefault(person, Standing(person))
            standing.games += 1
            standing.won += game.winner == seat
            for other, theirs in zip(finishers, game.totals, strict=True):
                if other != person:
                    standing.ahead_of[other] += game.totals[seat] > theirs
    played = (one for one in found.values() if one.scores)
    return sorted(played, key=lambda one: (-one.won, -one.average, one.person.name))


def head_to_head(table: Sequence[Standing]) -> list[tuple[Player, int, int, Player]]:
    """Each two people who have finished a game together, and how often each came out ahead."""
    people = [one for one in table if one.person.bot is None]
    return [
        (one.person, one.ahead_of[other.person], other.ahead_of[one.person], other.person)
        for place, one in enumerate(people, start=1)
        for other in people[place:]
        if other.person in one.ahead_of
    ]


async def standings_page(
    host: Host, games: Sequence[Summary], rooms: Iterable[Room], language: Language
) -> dict[str, Any]:
    """What standings.html is handed. `games` has the latest first."""
    # A game that has moved is counted where it went, once a round has been played there.
    moved_to = {game.next_leg for game in games if game.scores}
    played = {
        game.id: game for game in games if game.scores or (game.id in moved_to and game.closed)
    }
    last_legs = [game for game in played.values() if game.next_leg not in played]
    ranked = standings([*played.values()], await players_in(host, games, rooms, language))
    return {
        "standings": ranked,
        "head_to_head": head_to_head(ranked),
        "on_paper": sum(game.on_paper for game in last_legs),
        "online": sum(not game.on_paper for game in last_legs),
    }
