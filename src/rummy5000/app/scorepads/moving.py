"""Carries a game from an online table to a scorepad, and back.

The totals, the dealer and the rules move. The rounds stay where they were played, so the standings
count each once. The leg that the game leaves is closed.
"""

from dataclasses import replace

from rummy5000.app.application import Application, JsonBody
from rummy5000.app.exchange import Refused, Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.rooms.store import Rooms
from rummy5000.app.scorepads.store import Scorepads, StoredPad
from rummy5000.engine.game import next_dealer
from rummy5000.engine.rules import Rules
from rummy5000.ports.logs import id_from
from rummy5000.ports.people import Person
from rummy5000.protocol.refusal import Refusal as TableRefusal
from rummy5000.records.score_sheet import ScoreSheet
from rummy5000.scorepad import changes
from rummy5000.scorepad.changes import Refusal
from rummy5000.scorepad.checks import check_seat
from rummy5000.scorepad.pad import Scorepad
from rummy5000.table.decide.consent import request_closing
from rummy5000.table.model.events import Event
from rummy5000.table.model.names import clean_name, shown_name
from rummy5000.table.model.setup import Friends, Seat, Setup
from rummy5000.table.model.state import Moment, Table
from rummy5000.words import Language, in_turn, reason_of, render, t

GAME_OVER = t("That game is over, so there are no totals to carry on with.")


def pad_from(table: Table, table_id: str, language: Language) -> Scorepad:
    if table.over and not table.scorepad:
        raise Refused(409, GAME_OVER)
    if table.shuffle is None:
        raise Refused(409, t("That table has not dealt yet, so it has no totals to move."))
    names = tuple(render(shown_name(seat.name), language) for seat in table.seats)
    dealer = table.shuffle.dealer  # who deals again, if their round is left unfinished
    if table.play and table.play.seen.over:
        dealer = next_dealer(dealer, len(names))
    sheet = ScoreSheet(names, start=table.totals if any(table.totals) else None)
    rules = _for_the_rest(table.rules, len(table.scores))
    pad = Scorepad.from_sheet(sheet, rules.as_dict(), dealer, table.rules_name, table_id)
    visitors = tuple(None if seat.companion else seat.visitor for seat in table.seats)
    return Scorepad(pad.opening.model_copy(update={"visitors": visitors}))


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


async def open_pad(app: Application, table: Table, table_id: str, language: Language) -> None:
    """Start the scorepad to which a table has moved. Its players can all follow it."""
    assert table.scorepad is not None
    scorer = table.seats[table.scorer].visitor
    scorer = scorer if scorer and scorer in table.reachable else table.owner
    await app[Scorepads].create(scorer, pad := pad_from(table, table_id, language), table.scorepad)
    room_id, people = table.setup.room, app.host.store.people
    # The room's game stays in the room, and in the hands of a member.
    if room_id and await app.host.logs.info(room_id):
        room = await app[Rooms].get(room_id)
        seated = [each and room.id_of(await people.behind(each)) for each in pad.opening.visitors]
        numbers = {member.visitor: member.number for member in room.members}
        ties = [numbers.pop(each or "", None) for each in seated]
        keeper = room.numbered_member(room.keeper).visitor
        await app[Rooms].put_pad(room_id, keeper, table.scorepad, ties)
        if not await app[Rooms].has_member(room_id, scorer):
            await app.host.store.logs.hand_on(table.scorepad, keeper)


async def offer_move(request: Request, me: Person, tables: Tables, table_id: str) -> Response:
    table, _ = await tables.table_for(table_id, me)
    if table.scorepad and await tables.host.logs.info(table.scorepad):
        return request.redirect(f"/scorepad/{table.scorepad}")
    return request.page(
        "pages/scorepad/start/from_table.html",
        pad=pad_from(table, table_id, request.language),
        table_id=table_id,
        in_play=table.phase not in ("result", "over"),
        must_ask=not table.over and bool(table.reachable.difference(me.ids)),
    )


async def move_to_pad(request: Request, me: Person, tables: Tables, table_id: str) -> Response:
    """Ask the table, where there is anyone to ask. Sent again, it leads to the same scorepad."""
    table, seat = await tables.table_for(table_id, me)
    pad_from(table, table_id, request.language)  # which says why, if there is nothing to move
    tables.host.limits.spend("creations", request.client)
    if not table.scorepad and (visitor := table.seats[seat].visitor):

        def ask(now: Table, moment: Moment) -> list[Event]:
            # Everyone is asked, and not only those who have the table open.
            everyone = replace(moment, present=now.visitors)
            return [] if now.scorepad else request_closing(now, visitor, "move", everyone)

        table = await tables.decide(table_id, table, ask, request.language)
    if not table.scorepad:
        return request.redirect(f"/t/{table_id}")
    if not await tables.host.logs.info(table.scorepad):  # it was deleted, or never saved
        await open_pad(tables.app, table, table_id, request.language)
    return request.redirect(f"/scorepad/{table.scorepad}")


async def move_to_table(
    request: Request, me: Person, stored: StoredPad, app: Application, opener: JsonBody[Opener]
) -> Response:
    """Asked again, as from a second tab, it answers with the same table."""
    tables, pads, rooms = app[Tables], app[Scorepads], app[Rooms]
    table_id = stored.pad.table
    if table_id is None:
        setup = table_from(stored.pad, opener.seat, me.id, stored.follow_link)
        invited = set(filter(None, stored.pad.opening.visitors))
        for room_id, room in (await rooms.of_person(me)).items():
            if ties := room.pads.get(stored.id):
                setup = replace(setup, room=room_id)
                invited = {member.visitor for member in room.members if member.number in ties}
        tables.host.limits.spend("creations", request.client)
        # Two tabs that ask at once make the same table, and the same change.
        table_id = id_from(me.id, stored.id, stored.pad.version)
        await tables.create(me.id, setup, table_id, invited.difference(me.ids))
        try:
            await pads.change(stored.id, me, changes.GoOnline(id=id_from(table_id), table=table_id))
        except Refusal:
            await tables.delete(table_id, me.id)
            raise
    return request.json({"link": f"/t/{table_id}"}, 201)
