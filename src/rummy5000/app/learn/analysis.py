"""The analysis board. Nothing is stored: a position lives in its link."""

from pydantic import BaseModel, Field, NonNegativeInt

from rummy5000.app.application import JsonBody
from rummy5000.app.exchange import Refused, Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.host import Host, Lane
from rummy5000.app.learn.replays import Study
from rummy5000.learn.analysis.links import board_link, position_table
from rummy5000.learn.replay.practice import decision_at
from rummy5000.ports.people import Person
from rummy5000.records.position import PositionError

FIRST_LOOK = 32  # playouts that a player waits for
MOST_PLAYOUTS = 1000
SECONDS = 30


class Question(BaseModel):
    position: str
    tried: list[str] = Field([], max_length=100)
    playouts: int = Field(FIRST_LOOK, ge=2, le=MOST_PLAYOUTS)


async def board_page(request: Request) -> Response:
    return request.page("pages/study/analysis/analysis.html")


async def analyse(request: Request, host: Host, asked: JsonBody[Question]) -> Response:
    host.limits.spend("commands", request.client)
    await host.install("numpy")
    from rummy5000.learn.analysis.board import analysis  # only now, so that the page needs no NumPy

    lane: Lane = "live" if asked.playouts <= FIRST_LOOK else "study"
    found = await host.run(
        analysis, asked.position, asked.tried, asked.playouts, lane=lane, seconds=SECONDS
    )
    return request.json(found, 400 if "detail" in found else 200)


async def play_from(request: Request, me: Person, tables: Tables, position: str) -> Response:
    try:
        setup = position_table(position, me.id, tables.host.chance("positions"))
    except PositionError as error:
        raise Refused(400, error.message) from None
    return await tables.open(request, me, setup)


async def open_move(request: Request, study: Study, round: int, move: NonNegativeInt) -> Response:
    """The board, with what the seat to move had seen by then, and what it went on to play."""
    return request.redirect(board_link(*decision_at(study.game, round, move)))
