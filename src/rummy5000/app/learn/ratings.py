"""What is kept for a person's rating, so that each round is measured once.

It is the summary of one log. Two people who become one have two, which are read together.
"""

from dataclasses import dataclass
from typing import Self

from pydantic import TypeAdapter

from rummy5000.app.games.summary import TABLE, Summary, summaries
from rummy5000.app.host import Host
from rummy5000.learn.rating.standing import MOST_ROUNDS, GameSeen
from rummy5000.ports.logs import LogInfo, id_from
from rummy5000.ports.people import Person

KIND = "rating"
GAMES_TO_READ = 20

GAMES = TypeAdapter(dict[str, GameSeen])


@dataclass
class RatedGames:
    """`seen` goes by table. `behind` are the tables with rounds not yet examined, latest first."""

    host: Host
    me: Person
    seen: dict[str, GameSeen]
    behind: list[Summary]

    @classmethod
    async def of(cls, host: Host, me: Person) -> Self:
        seen: dict[str, GameSeen] = {}
        for log in await host.logs.of_visitor(me.ids, KIND):
            for table, game in read_games(log).items():
                if table not in seen or game.examined > seen[table].examined:
                    seen[table] = game
        latest = summaries(await host.logs.of_visitor(me.ids, TABLE, limit=GAMES_TO_READ))
        behind = [
            game
            for game in latest
            if is_against_bots(game, me)
            and len(game.scores) > (seen[game.id].examined if game.id in seen else 0)
        ]
        return cls(host, me, seen, behind)

    async def keep(self, table: str, game: GameSeen) -> None:
        """Games that no longer bear on the standing are forgotten."""
        self.seen[table], rounds, beaten = game, 0, set[str | None]({None})
        by_age = sorted(self.seen.items(), key=lambda item: -item[1].played)
        for age, (each, older) in enumerate(by_age):
            counted = older.rounds and rounds < MOST_ROUNDS
            if age >= 2 * GAMES_TO_READ and not counted and older.beaten in beaten:
                del self.seen[each]
            rounds += len(older.rounds)
            beaten.add(older.beaten)
        logs, log_id = self.host.logs, id_from(KIND, self.me.id)
        summary = {"games": GAMES.dump_python(self.seen, mode="json")}
        change = [{"table": table}]  # so that a backup can tell two devices' logs apart
        # If another tab's work is written over or wins, what is missing is measured again.
        if log := await logs.info(log_id):
            await logs.append(log_id, log.version, change, summary=summary)
        else:
            await logs.create(
                KIND, self.me.id, change, summary=summary, finished=True, log_id=log_id
            )


def read_games(log: LogInfo) -> dict[str, GameSeen]:
    return GAMES.validate_python(log.summary["games"])


def is_against_bots(game: Summary, me: Person) -> bool:
    return game.bots.count(None) == len(game.seats_of(me)) == 1 and not game.former
