"""The pages that replay and review a table's finished rounds, or a game file."""

import asyncio
from dataclasses import dataclass
from typing import Self

from pydantic import NonNegativeInt

from rummy5000.app.application import Application, Found, Parts
from rummy5000.app.exchange import Refused, Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.host import Host
from rummy5000.app.learn.studied_games import FILE_KIND, StudiedGames
from rummy5000.learn.replay.files import FILES_KEPT, CheckedFile, check_file
from rummy5000.learn.replay.film import film
from rummy5000.learn.replay.game import FILE, Studied
from rummy5000.learn.replay.practice import practice_table
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Busy
from rummy5000.records.game_file import MAX_BYTES
from rummy5000.words import Text, t

READING_SECONDS = 120


@dataclass(frozen=True)
class Study(Found):
    """The table or the file that an address names."""

    game: Studied
    me: Person

    @classmethod
    async def find(cls, app: Application, request: Request, me: Person, parts: Parts) -> Self:
        if "file_id" in parts:
            return cls(await app[StudiedGames].in_file(parts["file_id"], me), me)
        return cls(await app[StudiedGames].at_table(parts["table_id"], me), me)


async def files_page(request: Request, me: Person, host: Host) -> Response:
    return await show_files(request, me, host)


async def show_files(
    request: Request, me: Person, host: Host, error: Text = "", status: int = 200
) -> Response:
    logs = await host.logs.of_visitor(me.ids, FILE_KIND)
    files = [{"link": FILE.format(file_id=log.id), **log.summary} for log in logs]
    return request.page("pages/study/files.html", status, files=files, kept=FILES_KEPT, error=error)


async def open_file(request: Request, me: Person, host: Host, games: StudiedGames) -> Response:
    host.limits.spend("uploads", request.client)
    data = request.body[: MAX_BYTES + 1]
    try:
        checked = await host.run(check_file, data, lane="file", seconds=READING_SECONDS)
    except Busy:
        trouble = t("That file could not be checked just now. Nothing was kept: try again.")
        return await show_files(request, me, host, trouble, 503)
    if not isinstance(checked, CheckedFile):
        return await show_files(request, me, host, checked, 400)
    host.limits.spend("creations", request.client)
    return request.redirect(f"{await games.keep_file(me, checked, request.new_id())}/replay")


async def forget_file(request: Request, study: Study, host: Host, file_id: str) -> Response:
    await host.logs.delete(file_id, study.me.ids)
    return request.redirect("/replay")


async def study_page(
    request: Request, study: Study, round: int | None = None, seat: int | None = None
) -> Response:
    """The replay or the review, as the address ends."""
    if not study.game.rounds:
        return request.page("pages/study/too_soon.html", link=study.game.link)
    name = request.path.rpartition("/")[2]
    return request.page(f"pages/study/{name}/{name}.html", game=study.game.outline(round, seat))


async def round_film(request: Request, study: Study, number: int) -> Response:
    single = study.game.round_numbered(number)
    return await asyncio.to_thread(lambda: request.json(film(single, number)))


async def try_again(
    request: Request, study: Study, tables: Tables, round: int, move: NonNegativeInt
) -> Response:
    """A table of their own, in the seat that was to move after so many moves."""
    setup = practice_table(study.game, round, move, study.me.id)
    if setup is None:
        raise Refused(400, t("Nobody has a move to make at that point of the round."))
    return await tables.open(request, study.me, setup)
