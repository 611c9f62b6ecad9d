"""The games that replay and review study: a table's finished rounds, or a file that was opened."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import replace

from cachetools import LRUCache

from rummy5000.app.application import Application, Service
from rummy5000.app.exchange import NotFound
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.summary import Summary, repeated_rounds
from rummy5000.learn.replay.files import FILES_KEPT, CheckedFile
from rummy5000.learn.replay.game import FILE, TABLE, NotInGame, Rounds, Studied, numbered_rounds
from rummy5000.ports.people import Person
from rummy5000.records.game_file import Player, read_game
from rummy5000.words import t

FILE_KIND = "game-file"
ROUNDS_REMEMBERED = 5000


class StudiedGames(Service):
    """A game is read whole once, so that asking for a round costs the same however long it is.

    Who may see it is checked each time.
    """

    def __init__(self, app: Application) -> None:
        super().__init__(app)
        self._tables = app[Tables]
        self._known: LRUCache[object, Rounds] = LRUCache(
            ROUNDS_REMEMBERED, lambda rounds: min(len(rounds) + 1, ROUNDS_REMEMBERED)
        )

    async def with_rounds(self, me: Person, most: int) -> list[Summary]:
        """Their latest tables that have a finished round."""
        games = await self._tables.played_by(me)
        return [game for game in games if game.scores and game.seats_of(me)][:most]

    async def latest(self, me: Person, most: int) -> AsyncIterator[Studied]:
        games = await self.with_rounds(me, most)
        repeated = repeated_rounds(games)
        for game in games:
            with contextlib.suppress(NotFound):  # deleted, or left, since it was listed
                studied = await self.at_table(game.id, me)
                own = {n: one for n, one in studied.rounds.items() if (game.id, n) not in repeated}
                yield replace(studied, rounds=own)

    async def at_table(self, table_id: str, me: Person) -> Studied:
        table, seat = await self._tables.table_for(table_id, me)
        players = tuple(Player(each.name, each.bot) for each in table.seats)
        key = table_id, len(table.scores), players
        if (rounds := self._known.get(key)) is None:
            record = await self._tables.record(table_id, me)
            rounds = self._known[key] = await asyncio.to_thread(numbered_rounds, record)
        return Studied(TABLE.format(table_id=table_id), players, rounds, seat)

    async def in_file(self, file_id: str, me: Person) -> Studied:
        info = await self.logs.info(file_id)
        owned = info is not None and info.kind == FILE_KIND and info.owner in me.ids
        rounds = self._known.get(file_id) if owned else None
        if owned and rounds is None:
            for stored in await self.logs.read(file_id):  # none, if it was removed meanwhile
                record = await asyncio.to_thread(read_game, stored["text"])
                rounds = self._known[file_id] = await asyncio.to_thread(numbered_rounds, record)
        if rounds is None:
            raise NotInGame(
                t("There is no game file here. A file is seen only by whoever opened it.")
            )
        return Studied(FILE.format(file_id=file_id), rounds[1].players, rounds, you=None)

    async def keep_file(self, me: Person, file: CheckedFile, file_id: str) -> str:
        """Store a file in place of their oldest, and return its link."""
        summary, events = {"names": file.names, "rounds": file.rounds}, [{"text": file.text}]
        await self.logs.create(
            FILE_KIND, me.id, events, summary=summary, finished=True, log_id=file_id
        )
        for old in await self.logs.of_visitor(me.ids, FILE_KIND, offset=FILES_KEPT):
            await self.logs.delete(old.id, me.ids)
        return FILE.format(file_id=file_id)
