"""Carries a game from an online table to a scorepad, and back.

The totals, the dealer and the rules move. The rounds stay where they were played, so the standings
count each once.
"""

import secrets
from dataclasses import replace

from rummy5000.app.application import JsonBody
from rummy5000.app.exchange import Refused, Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.rooms.store import Rooms
from rummy5000.app.scorepads.store import Scorepads
from rummy5000.engine.game import next_dealer
from rummy5000.engine.rules import Rules
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Refusal as TableRefusal
from rummy5000.records.score_sheet import ScoreSheet
from rummy5000.scorepad import changes
from rummy5000.scorepad.changes import Refusal
from rummy5000.scorepad.checks import check_seat
from rummy5000.scorepad.pad import Scorepad
from rummy5000.table.model.names import clean_name, shown_name
from rummy5000.table.model.setup import Friends, Seat, Setup
from rummy5000.table.model.state import Table
from rummy5000.words import Language, in_turn, reason_of, render, t

GAME_OVER = t("That game is over, so there are no totals to carry on with.")


def pad_from(table: Table, table_id: str, language: Language) -> Scorepad:
    if table.over:
        raise Refused(409, GAME_OVER)
    if table.shuffle is None:
        raise Refused(409, t("That table has not dealt yet, so it has no totals to move."))
    names = tuple(render(shown_name(seat.name), language) for seat in table.seats)
    dealer = table.shuffle.dealer  # who deals again, if their round is left unfinished
    if table.phase == "result":
        dealer = next_dealer(dealer, len(names))
    sheet = ScoreSheet(names, start=table.totals if any(table.totals) else None)
    rules = _for_the_rest(table.rules, len(table.scores))
    return Scorepad.from_sheet(sheet, rules.as_dict(), dealer, table.rules_name, table_id)


def table_from(pad: Scorepad, seat: int, host: str, link: str) -> Setup:
    """A lobby opened by the visitor `host`, as the player in `seat`. `link` is to the pad."""
    check_seat(seat, pad.names)
    if pad.over:
        raise Refused(409, GAME_OVER)
    names: list[str] = []
    for name in pad.names:  # each must be a name that its player can sit down under
        try:
            names.append(clean_name(name, names))
        except TableRefusal as refusal:
            raise Refusal(
                in_turn(t("Rename {name} first.", name=name), reason_of(refusal))
            ) from None
    return Setup(
        (Seat(names[seat], host),),
        Friends(),
        rules=_for_the_rest(pad.rules, len(pad.lines)),
        carried=tuple(zip(names, pad.totals, strict=True)),
        rules_name=pad.rules_name,
        carried_dealer=names[pad.dealer],
        earlier=link,
    )


def _for_the_rest(rules: Rules, played: int) -> Rules:
    """A game of so many rounds has fewer left, and at least one to break a tie."""
    return rules.replace(rounds=max(rules.rounds - played, 1)) if rules.rounds else rules


class Opener(changes.Record):
    """Which of the scorepad's players opens the table."""

    seat: changes.Seat


async def offer_move(request: Request, me: Person, tables: Tables, table_id: str) -> Response:
    table, _ = await tables.table_for(table_id, me)
    return request.page(
        "pages/scorepad/start/from_table.html",
        pad=pad_from(table, table_id, request.language),
        table_id=table_id,
        in_play=table.phase != "result",
    )


async def move_to_pad(
    request: Request, me: Person, tables: Tables, pads: Scorepads, rooms: Rooms, table_id: str
) -> Response:
    table, _ = await tables.table_for(table_id, me)
    tables.host.limits.spend("creations", request.client)
    pad_id = await pads.create(me.id, pad_from(table, table_id, request.language), request.new_id())
    room_id = table.setup.room
    if room_id and (room := (await rooms.of_person(me)).get(room_id)):
        known = [
            None if seat.companion else room.known_as(seat.visitor or "") for seat in table.seats
        ]
        ties = [member.number if member in room.members and member else None for member in known]
        await rooms.put_pad(room_id, room.id_of(me), pad_id, ties)
    return request.redirect(f"/scorepad/{pad_id}")


async def move_to_table(
    request: Request,
    me: Person,
    tables: Tables,
    pads: Scorepads,
    rooms: Rooms,
    pad_id: str,
    opener: JsonBody[Opener],
) -> Response:
    """Asked again, as from a second tab, it answers with the same table."""
    stored = await pads.owned(pad_id, me)
    table_id = stored.pad.table
    if table_id is None:
        setup = table_from(stored.pad, opener.seat, me.id, stored.follow_link)
        for room_id, room in (await rooms.of_person(me)).items():
            if stored.id in room.pads:
                setup = replace(setup, room=room_id)
        tables.host.limits.spend("creations", request.client)
        table_id = await tables.create(me.id, setup)
        try:
            await pads.change(
                stored.id, me, changes.GoOnline(id=secrets.token_hex(8), table=table_id)
            )
        except Refusal:
            await tables.delete(table_id, me.id)
            raise
    return request.json({"link": f"/t/{table_id}"}, 201)
