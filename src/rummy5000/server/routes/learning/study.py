"""Replay and review, of a table's finished rounds or of a game file; progress, and strategy."""

import asyncio
import contextlib
from collections.abc import AsyncGenerator, AsyncIterator
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Form, HTTPException, Query, Request, UploadFile
from fastapi.responses import RedirectResponse, Response, StreamingResponse

from rummy5000.hosting.live.registry import NoTable, Tables
from rummy5000.hosting.studied_games import FILE_KIND, StudiedGames
from rummy5000.learn.replay.files import FILES_KEPT, CheckedFile, check_file
from rummy5000.learn.replay.film import film
from rummy5000.learn.replay.game import FILE, TABLE
from rummy5000.learn.replay.practice import practice_table
from rummy5000.learn.review.page import findings
from rummy5000.learn.review.progress import MOST_GAMES, Progress, bot_levels, latest_rounds
from rummy5000.learn.strategy import TIPS, measured
from rummy5000.records.game_file import MAX_BYTES
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.requests.language import json_response
from rummy5000.server.routes.play.tables import CurrentTables
from rummy5000.server.site import CurrentSite, Site
from rummy5000.server.studied_games import CurrentGame
from rummy5000.words import Text, t
from rummy5000.workers import WorkerError
from rummy5000.workers.reviewer import Reviewer

READING_SECONDS = 120

RoundNumber = Annotated[int | None, Query(alias="round")]


@contextlib.asynccontextmanager
async def keep_studies(app: FastAPI) -> AsyncIterator[None]:
    app.state.reviewer = Reviewer(app.state.site.workers.background)
    app.state.studied_games = StudiedGames(app.state.site.store.logs)
    yield


router = APIRouter(lifespan=keep_studies)


@router.get("/strategy")
async def strategy_page(request: Request) -> Response:
    return render(request, "pages/study/strategy.html", tips=TIPS, measured=measured())


@router.get("/replay")
async def files_page(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    return await show_files(request, site, visitor.id)


@router.post("/replay")
async def open_file(
    request: Request, file: UploadFile, site: CurrentSite, visitor: CurrentVisitor
) -> Response:
    site.limits.uploads.spend(request)
    data = await file.read(MAX_BYTES + 1)
    try:
        checked = await site.workers.background.run(check_file, data, timeout=READING_SECONDS)
    except WorkerError:
        trouble = t("The server could not check that file just now. Nothing was kept: try again.")
        return await show_files(request, site, visitor.id, trouble, 503)
    if not isinstance(checked, CheckedFile):
        return await show_files(request, site, visitor.id, checked, 400)
    site.limits.creations.spend(request)
    link = await request.app.state.studied_games.keep_file(visitor.id, checked)
    return RedirectResponse(f"{link}/replay", 303)


@router.post(f"{FILE}/delete")
async def forget_file(
    file_id: str, _: CurrentGame, site: CurrentSite, visitor: CurrentVisitor
) -> Response:
    await site.store.logs.delete(file_id, visitor.id)
    return RedirectResponse("/replay", 303)


async def show_files(
    request: Request, site: Site, visitor: str, error: Text = "", status: int = 200
) -> Response:
    files = [
        {"link": FILE.format(file_id=info.id), **info.summary}
        for info in await site.store.logs.of_visitor(visitor, FILE_KIND)
    ]
    context: dict[str, Any] = {"files": files, "kept": FILES_KEPT, "error": error}
    return render(request, "pages/study/files.html", status_code=status, **context)


@router.get(f"{TABLE}/replay")
@router.get(f"{FILE}/replay")
async def replay_page(
    request: Request, game: CurrentGame, number: RoundNumber = None, seat: int | None = None
) -> Response:
    template, context = game.page("replay", number, seat)
    return render(request, template, **context)


@router.get(f"{TABLE}/review")
@router.get(f"{FILE}/review")
async def review_page(
    request: Request, game: CurrentGame, number: RoundNumber = None, seat: int | None = None
) -> Response:
    template, context = game.page("review", number, seat)
    return render(request, template, **context)


@router.get(f"{TABLE}/rounds/{{number}}")
@router.get(f"{FILE}/rounds/{{number}}")
async def round_film(request: Request, number: int, game: CurrentGame) -> Response:
    single = game.round_numbered(number)
    return await asyncio.to_thread(lambda: json_response(request, film(single, number)))


@router.get(f"{TABLE}/findings")
@router.get(f"{FILE}/findings")
async def findings_stream(
    request: Request,
    game: CurrentGame,
    number: RoundNumber = None,
    seat: int | None = None,
    alone: bool = False,
) -> Response:
    """Server-sent events: this seat's findings first, then the others' unless it is `alone`."""
    reviewer: Reviewer = request.app.state.reviewer
    rounds, seats = game.to_review(number, seat, alone)

    async def found() -> AsyncGenerator[object, None]:
        async with contextlib.aclosing(reviewer.review(rounds, seats)) as review:
            async for each in review:
                yield findings(*each)

    return event_stream(request, found())


@router.get("/progress")
async def progress_page(
    request: Request, tables: CurrentTables, visitor: CurrentVisitor
) -> Response:
    games, template = await games_to_chart(tables, visitor.id), "pages/study/progress/progress.html"
    return render(request, template, games=games, levels=bot_levels(), most=MOST_GAMES)


@router.get("/progress/games")
async def progress_stream(
    request: Request, tables: CurrentTables, visitor: CurrentVisitor
) -> Response:
    """Server-sent events: all that is known so far, after each game, from the latest back."""
    reviewer: Reviewer = request.app.state.reviewer
    games: StudiedGames = request.app.state.studied_games
    table_ids, progress = await games_to_chart(tables, visitor.id), Progress()

    async def found() -> AsyncGenerator[object, None]:
        for table_id in table_ids:
            try:
                game = await games.at_table(tables, table_id, visitor.id)
            except NoTable:  # deleted, or left, since it was listed
                continue
            review = reviewer.review(latest_rounds(game), [game.checked_seat(None)])
            async with contextlib.aclosing(review):
                progress.add(game, [(number, each) async for number, _, each in review])
            yield progress.as_json()

    return event_stream(request, found())


async def games_to_chart(tables: Tables, visitor: str) -> list[str]:
    return [game.id for game in await tables.summaries(visitor) if game.scores][:MOST_GAMES]


def event_stream(request: Request, found: AsyncGenerator[object, None]) -> Response:
    """A `found` event for each item, then an `end`, which holds what went wrong, or null."""

    def event(name: bytes, data: object) -> bytes:
        return b"event: %b\ndata: %b\n\n" % (name, bytes(json_response(request, data).body))

    async def events() -> AsyncIterator[bytes]:
        try:
            async with contextlib.aclosing(found):
                async for item in found:
                    yield event(b"found", item)
        except WorkerError:
            yield event(b"end", t("The server had to break off the review."))
        else:
            yield event(b"end", None)

    headers = {"X-Accel-Buffering": "no"}
    return StreamingResponse(events(), media_type="text/event-stream", headers=headers)


@router.post(f"{TABLE}/again")
@router.post(f"{FILE}/again")
async def try_again(
    request: Request,
    game: CurrentGame,
    number: Annotated[int, Form(alias="round")],
    move: Annotated[int, Form(ge=0)],
    site: CurrentSite,
    tables: CurrentTables,
    visitor: CurrentVisitor,
) -> Response:
    """A table of the visitor's own, in the seat that was to move after so many moves."""
    setup = practice_table(game, number, move, visitor.id)
    if setup is None:
        raise HTTPException(400, t("Nobody has a move to make at that point of the round."))
    site.limits.creations.spend(request)
    return RedirectResponse(f"/t/{await tables.create(visitor.id, setup)}", 303)
