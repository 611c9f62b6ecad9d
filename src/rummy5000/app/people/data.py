"""A person's own data: the page that says what is kept, its download, and erasing it."""

from dataclasses import replace

from rummy5000.app.application import Application
from rummy5000.app.exchange import Request, Response, download
from rummy5000.app.games import tidying
from rummy5000.app.host import Host
from rummy5000.app.people.erasing import Erasure
from rummy5000.app.people.export import files_of, zipped
from rummy5000.ports.people import Person


async def data_page(request: Request, me: Person, host: Host, erased: bool = False) -> Response:
    return request.page(
        "pages/data/data.html",
        # Anybody can send a link that says so.
        erased=erased and not await host.logs.count(me.ids),
        exercise_days=tidying.EXERCISE_KEPT // tidying.DAY,
        lobby_days=tidying.LOBBY_KEPT // tidying.DAY,
    )


async def download_data(request: Request, me: Person, app: Application) -> Response:
    app.host.limits.spend("downloads", request.client)
    return download(zipped(files_of(me, app)), "rummy5000.zip", "application/zip")


async def erase_data(request: Request, me: Person, app: Application) -> Response:
    await Erasure(app, me).run()
    return replace(request.redirect("/data?erased=1"), forget=True)
