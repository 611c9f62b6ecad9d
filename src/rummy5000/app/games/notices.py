"""What a player is told while they are elsewhere.

A notice waits in the outbox as data, and becomes words for each device. It is made from names and
totals alone, so it can hold no card.
"""

from collections.abc import Collection
from typing import Any

from rummy5000.app.games.summary import Summary
from rummy5000.ports.logs import Outgoing
from rummy5000.table.model.names import shown_name
from rummy5000.table.model.state import Table
from rummy5000.table.summary import asked_at
from rummy5000.words import Language, Message, listed, t

Notice = dict[str, Any]


def is_still_true(notice: Notice, visitor: str, game: Summary) -> bool:
    """The table may have moved on while the notice waited."""
    match notice["kind"]:
        case "turn" | "reminder":
            return bool(game.turn == notice["seat"])
        case "question":
            return visitor in game.asked
        case "invitation" | "joined":
            return game.status == "lobby"
        case _:
            return True


def invitations(table_id: str, table: Table, invited: Collection[str]) -> list[Outgoing]:
    """A slow game's players are told of a rematch too, since they are seldom there to see it."""
    host = table.names[table.require_seat(table.owner)]
    notice = {"kind": "invitation", "table": table_id, "host": host}
    seated = table.visitors - {table.owner} if table.mode.notifies else ()
    return [Outgoing(each, notice, table.changed_at / 1000) for each in sorted({*invited, *seated})]


def notices_of(table_id: str, before: Table, after: Table) -> list[Outgoing]:
    """What one entry in a slow game's log gives reason to send."""

    def to(visitor: str, kind: str, **facts: Any) -> Outgoing:
        others = [seat.name for seat in after.seats if seat.visitor != visitor]
        notice = {"kind": kind, "table": table_id, "others": others, **facts}
        return Outgoing(visitor, notice, after.changed_at / 1000)

    if not after.mode.notifies:
        return []
    if after.phase == "lobby":
        # The host has yet to deal, and nothing else would tell them that they can.
        come = (s for s in after.seats if s.visitor and s.visitor not in before.visitors)
        joined = come if len(after.seats) > len(before.seats) else ()
        return [to(after.owner, "joined", name=seat.name) for seat in joined]
    if before.over or after.scorepad:
        return []
    if newly := sorted(asked_at(after) - asked_at(before)):
        return [to(visitor, "question") for visitor in newly]
    if after.over:
        seat = after.winner
        result = {"winner": None if seat is None else after.names[seat], "total": max(after.totals)}
        return [
            to(visitor, "result", won=after.seats_of(visitor) == [seat], **result)
            for visitor in sorted(after.reachable)
        ]
    seat = after.awaited_turn
    if seat is None or (visitor := after.seats[seat].visitor) is None:
        return []
    if not before.mode.notifies or before.awaited_turn != seat:
        # Someone who takes their seat back from a bot in mid-turn knows whose turn it is.
        back = before.turn == seat and before.mode.notifies
        return [] if back else [to(visitor, "turn", seat=seat)]
    if after.dealt.reminded_at and not before.dealt.reminded_at:
        return [to(visitor, "reminder", seat=seat)]
    return []


def in_words(notice: Notice, language: Language) -> dict[str, str]:
    """What the browser's worker shows. A table's notification replaces the one before it."""
    title, body = title_and_body(notice)
    return {
        "title": title.render(language),
        "body": body.render(language),
        "url": f"/t/{notice['table']}",
        "tag": notice["table"],
        "lang": language.code,
    }


def title_and_body(notice: Notice) -> tuple[Message, Message]:
    if notice["kind"] == "invitation":
        host = shown_name(notice["host"])
        return t("Come and play"), t("{name} invites you to a game.", name=host)
    if notice["kind"] == "joined":
        name = shown_name(notice["name"])
        return t("{name} joined.", name=name), t("Deal when everyone has joined.")
    names = listed(map(shown_name, notice["others"]))
    game = t("In your game with {names}.", names=names) if notice["others"] else t("In your game.")
    match notice:
        case {"kind": "turn"}:
            return t("Your turn"), game
        case {"kind": "question"}:
            return t("A question for you"), game
        case {"kind": "reminder"}:
            return t("Play soon, or a bot will take this turn"), game
        case {"won": True}:
            return t("You won with {total}", total=notice["total"]), game
        case {"winner": None}:
            return t("The game has ended with no winner"), game
        case _:
            winner = shown_name(notice["winner"])
            return t("{name} won with {total}", name=winner, total=notice["total"]), game
