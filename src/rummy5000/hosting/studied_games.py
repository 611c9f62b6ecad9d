"""The games that replay and review study: a table's finished rounds, or a file that was opened."""

import asyncio
from typing import Protocol

from cachetools import LRUCache

from rummy5000.learn.replay.files import FILES_KEPT, CheckedFile
from rummy5000.learn.replay.game import FILE, TABLE, NotInGame, Rounds, Studied, numbered_rounds
from rummy5000.records.game_file import GameRecord, Player, read_game
from rummy5000.stored_logs import LogStore
from rummy5000.table.model.state import Table
from rummy5000.words import t

FILE_KIND = "game-file"
ROUNDS_REMEMBERED = 5000


class Tables(Protocol):
    """Each answer comes with the visitor's seat."""

    async def table_for(self, table_id: str, visitor: str) -> tuple[Table, int]: ...

    async def record(self, table_id: str, visitor: str) -> tuple[GameRecord, int]: ...


class StudiedGames:
    """A game is read whole once, so that asking for a round costs the same however long it is.

    Who may see it is checked each time.
    """

    def __init__(self, logs: LogStore) -> None:
        self._logs = logs
        self._known: LRUCache[object, Rounds] = LRUCache(
            ROUNDS_REMEMBERED, lambda rounds: min(len(rounds) + 1, ROUNDS_REMEMBERED)
        )

    async def at_table(self, tables: Tables, table_id: str, visitor: str) -> Studied:
        table, seat = await tables.table_for(table_id, visitor)
        players = tuple(Player(each.name, each.bot) for each in table.seats)
        key = table_id, len(table.scores), players
        if (rounds := self._known.get(key)) is None:
            record, _ = await tables.record(table_id, visitor)
            rounds = self._known[key] = await asyncio.to_thread(numbered_rounds, record)
        return Studied(TABLE.format(table_id=table_id), players, rounds, seat)

    async def in_file(self, file_id: str, visitor: str) -> Studied:
        info = await self._logs.info(file_id)
        owned = info is not None and (info.kind, info.owner) == (FILE_KIND, visitor)
        rounds = self._known.get(file_id) if owned else None
        if owned and rounds is None:
            for stored in await self._logs.read(file_id):  # none, if it was removed meanwhile
                record = await asyncio.to_thread(read_game, stored["text"])
                rounds = self._known[file_id] = await asyncio.to_thread(numbered_rounds, record)
        if rounds is None:
            raise NotInGame(
                t("There is no game file here. A file is seen only by whoever opened it.")
            )
        return Studied(FILE.format(file_id=file_id), rounds[1].players, rounds, you=None)

    async def keep_file(self, owner: str, file: CheckedFile) -> str:
        """Store a file in place of the owner's oldest, and return its link."""
        summary = {"names": file.names, "rounds": file.rounds}
        info = await self._logs.create(
            FILE_KIND, owner, [{"text": file.text}], summary=summary, finished=True
        )
        for old in await self._logs.of_visitor(owner, FILE_KIND, offset=FILES_KEPT):
            await self._logs.delete(old.id, owner)
        return FILE.format(file_id=info.id)
