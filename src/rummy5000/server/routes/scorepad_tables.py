"""Carries a game's totals from an online table to a scorepad, and back.

Only the totals move. The rounds stay where they were played, so the standings count each once.
"""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from rummy5000.engine.game import next_dealer
from rummy5000.protocol.refusal import Refusal
from rummy5000.records.score_sheet import ScoreSheet
from rummy5000.scorepad.changes import Record, Seat
from rummy5000.scorepad.pad import Scorepad, check_seat
from rummy5000.scorepad.view import Json
from rummy5000.server.identity import CurrentVisitor
from rummy5000.server.pages import render
from rummy5000.server.routes.tables import CurrentTables
from rummy5000.server.scorepads import OWN, CurrentScorepads, OwnPad
from rummy5000.server.site import CurrentSite
from rummy5000.table.model import setup
from rummy5000.table.model.names import clean_name
from rummy5000.table.model.state import Table

router = APIRouter()


class Host(Record):
    """Which of the scorepad's players opens the table."""

    seat: Seat


def pad_for(table: Table) -> Scorepad:
    if table.over:
        raise HTTPException(409, "That game is over, so there are no totals to carry on with.")
    if table.shuffle is None:
        raise HTTPException(409, "That table has not dealt yet, so it has no totals to move.")
    names = tuple(seat.name for seat in table.seats)
    dealer = table.shuffle.dealer  # who deals again, if their round is left unfinished
    if table.phase == "result":
        dealer = next_dealer(dealer, len(names))
    sheet = ScoreSheet(names, start=table.totals if any(table.totals) else None)
    return Scorepad.from_sheet(sheet, table.rules.as_dict(), dealer)


@router.get("/t/{table_id}/scorepad")
async def offer_move(
    request: Request,
    table_id: str,
    tables: CurrentTables,
    visitor: CurrentVisitor,
    _: CurrentScorepads,
) -> Response:
    table, _seat = await tables.table_for(table_id, visitor.id)
    return render(
        request,
        "pages/scorepad/start/from_table.html",
        pad=pad_for(table),
        table_id=table_id,
        in_play=table.phase != "result",
    )


@router.post("/t/{table_id}/scorepad")
async def move_to_pad(
    request: Request,
    table_id: str,
    site: CurrentSite,
    tables: CurrentTables,
    pads: CurrentScorepads,
    visitor: CurrentVisitor,
) -> Response:
    table, _ = await tables.table_for(table_id, visitor.id)
    site.limits.creations.spend(request)
    pad_id = await pads.create(visitor.id, pad_for(table))
    return RedirectResponse(OWN.format(pad_id=pad_id), 303)


@router.post(f"{OWN}/table", status_code=201)
async def move_to_table(
    request: Request, host: Host, kept: OwnPad, site: CurrentSite, tables: CurrentTables
) -> Json:
    pad = kept.pad
    check_seat(host.seat, pad.names)
    if pad.over:
        raise HTTPException(409, "This game is over, so there are no totals to carry on with.")
    seats: list[setup.Seat] = []
    for name in pad.names:  # each must be a name that its player can sit down under
        try:
            seats.append(setup.Seat(clean_name(name, (seat.name for seat in seats)), kept.owner))
        except Refusal as refusal:
            raise HTTPException(400, f"Rename {name} first. {refusal}") from None
    site.limits.creations.spend(request)
    carried = tuple(zip(pad.names, pad.totals, strict=True))
    opening = setup.Setup((seats[host.seat],), setup.Friends(), rules=pad.rules, carried=carried)
    return {"link": f"/t/{await tables.create(kept.owner, opening)}"}
