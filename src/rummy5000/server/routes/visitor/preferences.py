"""Settings and lesson progress, kept with the visitor: Safari erases a site's own after a week."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.site import CurrentSite
from rummy5000.storage.keys import encode
from rummy5000.storage.people.preferences import read_preferences, write_preferences
from rummy5000.words import t

router = APIRouter()

MOST_KILOBYTES = 16


@router.get("/preferences")
async def kept_preferences(site: CurrentSite, visitor: CurrentVisitor) -> Response:
    kept = await read_preferences(site.store.logs, visitor.id)
    return Response(encode(kept), media_type="application/json")


@router.put("/preferences", status_code=204)
async def keep_preferences(
    request: Request, site: CurrentSite, visitor: CurrentVisitor, preferences: dict[str, str]
) -> None:
    if len(encode(preferences)) > MOST_KILOBYTES * 1024:
        raise HTTPException(413, t("Settings can take up {size} kB at most.", size=MOST_KILOBYTES))
    if not await read_preferences(site.store.logs, visitor.id):
        site.limits.creations.spend(request)
    await write_preferences(site.store.logs, visitor.id, preferences)
