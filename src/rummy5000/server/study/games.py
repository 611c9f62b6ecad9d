"""The game behind a replay or a review: a table's finished rounds, or a file that was opened."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from rummy5000.coach.rounds import single_rounds
from rummy5000.records.game_file import GameRecord, read_game
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.routes.tables import CurrentTables
from rummy5000.server.site import CurrentSite
from rummy5000.storage import Logs

TABLE, FILE = "/t/{table_id}", "/replay/{file_id}"
FILE_KIND = "game-file"
FILES_KEPT = 20


@dataclass(frozen=True)
class Studied:
    """`link` is the start of its pages' addresses, and `seat` is the visitor's, or a likely one."""

    link: str
    record: GameRecord
    seat: int
    at_table: bool

    @property
    def rounds(self) -> dict[int, GameRecord]:
        return dict(enumerate(single_rounds(self.record), start=1))

    def round_numbered(self, number: int) -> GameRecord:
        if single := self.rounds.get(number):
            return single
        raise HTTPException(404, f"Round {number} of this game has not been played to its end.")

    def checked_seat(self, seat: int | None) -> int:
        if seat is not None and not 0 <= seat < len(self.record.players):
            raise HTTPException(404, f"This game has no seat {seat}.")
        return self.seat if seat is None else seat


async def studied(
    request: Request, site: CurrentSite, tables: CurrentTables, visitor: CurrentVisitor
) -> Studied:
    path = request.path_params
    if "table_id" in path:
        record, seat = await tables.record(path["table_id"], visitor.id)
        return Studied(TABLE.format(**path), record, seat, at_table=True)
    loaded = await site.store.logs.load(path["file_id"])
    if loaded is None or (loaded.info.kind, loaded.info.owner) != (FILE_KIND, visitor.id):
        raise HTTPException(
            404, "There is no game file here. A file is seen only by whoever opened it."
        )
    record = await asyncio.to_thread(read_game, loaded.events[0]["text"])
    people = [seat for seat, player in enumerate(record.players) if player.bot is None]
    return Studied(FILE.format(**path), record, next(iter(people), 0), at_table=False)


CurrentGame = Annotated[Studied, Depends(studied)]


async def keep_file(logs: Logs, owner: str, text: str, names: list[str], rounds: int) -> str:
    """Store a checked game file in place of the owner's oldest, and return its link."""
    summary = {"names": names, "rounds": rounds}
    info = await logs.create(FILE_KIND, owner, [{"text": text}], summary=summary, finished=True)
    for old in await logs.of_visitor(owner, FILE_KIND, offset=FILES_KEPT):
        await logs.delete(old.id, owner)
    return FILE.format(file_id=info.id)
