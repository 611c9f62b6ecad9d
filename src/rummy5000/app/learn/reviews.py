"""A review's findings, sent as they are worked out."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial

from rummy5000.app.application import Application, Service
from rummy5000.app.exchange import Request, Response
from rummy5000.app.learn.replays import Study
from rummy5000.app.learn.reviewer import JOB_SECONDS, Reviewer
from rummy5000.learn.review.page import findings
from rummy5000.protocol.refusal import Busy
from rummy5000.words import in_turn, t


class Reviews(Service, Reviewer):
    def __init__(self, app: Application) -> None:
        Reviewer.__init__(
            self, partial(app.host.run, lane="study", seconds=JOB_SECONDS), app.host.workers
        )


async def findings_stream(
    request: Request,
    study: Study,
    reviewer: Reviews,
    round: int | None = None,
    seat: int | None = None,
    alone: bool = False,
) -> Response:
    """This seat's findings first, then the others' unless it is `alone`."""
    rounds, seats = study.game.to_review(round, seat, alone)

    async def found() -> AsyncGenerator[object, None]:
        async with aclosing(reviewer.review(rounds, seats)) as review:
            async for each in review:
                yield findings(*each)

    return event_stream(request, found())


def event_stream(request: Request, found: AsyncGenerator[object, None]) -> Response:
    """A `found` event for each item, then an `end`, which holds what went wrong, or null."""

    async def events() -> AsyncGenerator[tuple[str, str], None]:
        trouble = None
        try:
            async with aclosing(found):
                async for item in found:
                    yield "found", request.to_json(item)
        except Busy as error:
            trouble = in_turn(t("The review had to break off."), error.message)
        yield "end", request.to_json(trouble)

    return Response(200, events=events())
