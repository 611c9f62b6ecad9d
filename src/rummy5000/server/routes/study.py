"""Replay and review, of a table's finished rounds or of a game file; and the strategy page."""

import asyncio
import contextlib
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Form, HTTPException, Query, Request, UploadFile
from fastapi.responses import JSONResponse, RedirectResponse, Response, StreamingResponse

from rummy5000.coach.review import Reviewer
from rummy5000.coach.rounds import check_file
from rummy5000.coach.strategy import TIPS, measured
from rummy5000.records.game_file import MAX_BYTES, GameRecord
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.pages import render
from rummy5000.server.routes.tables import CurrentTables
from rummy5000.server.site import CurrentSite, Site
from rummy5000.server.study import pictures
from rummy5000.server.study.games import (
    FILE,
    FILE_KIND,
    FILES_KEPT,
    TABLE,
    CurrentGame,
    Studied,
    keep_file,
)
from rummy5000.server.study.practice import practice_table
from rummy5000.workers import WorkerError

READING_SECONDS = 120

RoundNumber = Annotated[int | None, Query(alias="round")]


@contextlib.asynccontextmanager
async def keep_reviewer(app: FastAPI) -> AsyncIterator[None]:
    app.state.reviewer = Reviewer(app.state.site.workers.background)
    yield


router = APIRouter(lifespan=keep_reviewer)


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
    checked = await site.workers.background.run(check_file, data, timeout=READING_SECONDS)
    if isinstance(checked, str):
        return await show_files(request, site, visitor.id, f"That file cannot be opened: {checked}")
    site.limits.creations.spend(request)
    link = await keep_file(site.store.logs, visitor.id, checked.text, checked.names, checked.rounds)
    return RedirectResponse(f"{link}/replay", 303)


@router.post(f"{FILE}/delete")
async def forget_file(
    file_id: str, _: CurrentGame, site: CurrentSite, visitor: CurrentVisitor
) -> Response:
    await site.store.logs.delete(file_id, visitor.id)
    return RedirectResponse("/replay", 303)


async def show_files(request: Request, site: Site, visitor: str, error: str = "") -> Response:
    files = [
        {"link": FILE.format(file_id=info.id), **info.summary}
        for info in await site.store.logs.of_visitor(visitor, FILE_KIND)
    ]
    context: dict[str, Any] = {"files": files, "kept": FILES_KEPT, "error": error}
    return render(request, "pages/study/files.html", status_code=400 if error else 200, **context)


@router.get(f"{TABLE}/replay")
@router.get(f"{FILE}/replay")
async def replay_page(
    request: Request, game: CurrentGame, number: RoundNumber = None, seat: int | None = None
) -> Response:
    return study_page(request, "pages/study/replay/replay.html", game, number, seat)


@router.get(f"{TABLE}/review")
@router.get(f"{FILE}/review")
async def review_page(
    request: Request, game: CurrentGame, number: RoundNumber = None, seat: int | None = None
) -> Response:
    return study_page(request, "pages/study/review/review.html", game, number, seat)


def study_page(
    request: Request, template: str, game: Studied, number: int | None, seat: int | None
) -> Response:
    record = game.record
    if not record.rounds:
        return render(request, "pages/study/too_soon.html", link=game.link)
    game.round_numbered(1 if number is None else number)
    outline = {
        "link": game.link,
        "back": game.link if game.at_table else "/replay",
        "seats": [{"name": player.name, "bot": player.bot} for player in record.players],
        "you": game.seat if game.at_table else None,
        "seat": game.checked_seat(seat),
        "round": number,
        "rounds": len(record.rounds),
        "target": record.rules.target,
    }
    return render(request, template, game=outline)


@router.get(f"{TABLE}/rounds/{{number}}")
@router.get(f"{FILE}/rounds/{{number}}")
async def round_film(number: int, game: CurrentGame) -> Response:
    single = game.round_numbered(number)
    return await asyncio.to_thread(lambda: JSONResponse(pictures.film(single, number)))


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
    rounds = game.rounds if number is None else {number: game.round_numbered(number)}
    first = game.checked_seat(seat)
    others = [] if alone else [s for s in range(len(game.record.players)) if s != first]
    events = reviewing(request.app.state.reviewer, rounds, [first, *others])
    return StreamingResponse(
        events, media_type="text/event-stream", headers={"X-Accel-Buffering": "no"}
    )


async def reviewing(
    reviewer: Reviewer, rounds: Mapping[int, GameRecord], seats: Sequence[int]
) -> AsyncIterator[str]:
    def event(name: str, data: object) -> str:
        return f"event: {name}\ndata: {json.dumps(data)}\n\n"

    try:
        async with contextlib.aclosing(reviewer.review(rounds, seats)) as review:
            async for found in review:
                yield event("found", pictures.findings(*found))
    except WorkerError as error:
        yield event("end", str(error))
    else:
        yield event("end", None)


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
        raise HTTPException(400, "Nobody has a move to make at that point of the round.")
    site.limits.creations.spend(request)
    return RedirectResponse(f"/t/{await tables.create(visitor.id, setup)}", 303)
