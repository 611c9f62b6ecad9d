"""A visitor's own data: the page that says what is kept, its download, and erasing it."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response, StreamingResponse

from rummy5000.hosting.kept_data import tidying
from rummy5000.hosting.kept_data.erasing import erase_visitor
from rummy5000.hosting.kept_data.export import files_of, zipped
from rummy5000.server.pages import render
from rummy5000.server.requests.identity import CurrentVisitor, set_secret
from rummy5000.server.routes.play.tables import CurrentTables
from rummy5000.server.scorepads import CurrentScorepads
from rummy5000.server.site import CurrentSite
from rummy5000.storage import keys

router = APIRouter()


@router.get("/data")
async def data_page(
    request: Request, site: CurrentSite, visitor: CurrentVisitor, erased: bool = False
) -> Response:
    return render(
        request,
        "pages/data/data.html",
        # Anybody can send a link that says so.
        erased=erased and not await site.store.logs.count(visitor.id),
        exercise_days=tidying.EXERCISE_KEPT // tidying.DAY,
        lobby_days=tidying.LOBBY_KEPT // tidying.DAY,
    )


@router.get("/data/rummy5000.zip")
async def download_data(
    request: Request,
    site: CurrentSite,
    tables: CurrentTables,
    pads: CurrentScorepads,
    visitor: CurrentVisitor,
) -> Response:
    site.limits.downloads.spend(request)
    content = zipped(files_of(visitor.id, site.store, tables, pads))
    headers = {"Content-Disposition": 'attachment; filename="rummy5000.zip"'}
    return StreamingResponse(content, headers=headers, media_type="application/zip")


@router.post("/data/erase")
async def erase_data(request: Request, site: CurrentSite, visitor: CurrentVisitor) -> Response:
    await erase_visitor(site.store, visitor.id)
    set_secret(request, keys.new_secret())
    return RedirectResponse("/data?erased=1", 303)
