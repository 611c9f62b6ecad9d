"""What a family room's pages are handed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from rummy5000.engine.players import name_key
from rummy5000.engine.rules import PRESETS, Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_link import rules_link
from rummy5000.room.changes import open_returns
from rummy5000.room.model import Member, Room
from rummy5000.scorepad.standings import Person
from rummy5000.table.model.names import shown_name
from rummy5000.table.model.setup import Seat
from rummy5000.table.summary import is_turn_of
from rummy5000.web.game_list import StoredGame, ago, list_games
from rummy5000.web.standings_page import Known
from rummy5000.words import Text, listed, t

MOST_IN_PLAY = 30
MOST_RESULTS = 5


@dataclass(frozen=True)
class RoomGame:
    """`call` is what the game wants of this visitor, if anything."""

    link: str
    on_paper: bool
    finished: bool
    title: Text
    standing: Text
    when: Text
    call: Text | None


def room_games(
    room_id: str, stored: Sequence[StoredGame], visitor: str, now: float
) -> list[RoomGame]:
    by_id = {game.id: game for game in stored}
    games = []
    # Listed as for someone with no seat, so that every member reads the same names.
    for listing in list_games(stored, "", now):
        game = by_id[listing.link.rpartition("/")[2]]
        games.append(
            RoomGame(
                link=f"/room/{room_id}/scorepads/{game.id}" if listing.on_paper else listing.link,
                on_paper=listing.on_paper,
                finished=listing.finished,
                title=listed([shown_name(name) for name in game.summary["names"]]),
                standing=whose_turn(game, visitor) or listing.standing,
                when=listing.when,
                call=None if listing.on_paper else call_to(visitor, game),
            )
        )
    return games


def call_to(visitor: str, table: StoredGame) -> Text | None:
    if table.summary["status"] == "lobby" and visitor not in table.summary["visitors"]:
        return t("You are invited")
    return t("Your turn") if is_turn_of(table.summary, visitor) else None


def whose_turn(game: StoredGame, visitor: str) -> Text | None:
    """For a slow game that waits for somebody else."""
    summary = game.summary
    if not summary.get("slow") or summary["turn"] is None or is_turn_of(summary, visitor):
        return None
    name = shown_name(summary["names"][summary["turn"]])
    return t("Round {number} · {name} to play", number=summary["round"], name=name)


def seats_elsewhere(games: Iterable[StoredGame], member: Member, visitor: str) -> list[str]:
    """The slow games in which another of a member's browsers sits, and this one does not.

    In a live game the seat is asked for at the table, where the others can answer.
    """
    seated = {game.id: game.summary["visitors"] for game in games if game.summary.get("slow")}
    return [
        table_id
        for table_id, visitors in seated.items()
        if visitor not in visitors and set(visitors) & set(member.visitors)
    ]


def returns_of(room: Room, now: float) -> list[dict[str, Any]]:
    return [
        {"name": room.numbered_member(r.member).name, "code": r.code, "when": ago(now - r.time)}
        for r in open_returns(room, now)
    ]


def rules_choices(room: Room, saved: Iterable[NamedRules]) -> dict[str, Text]:
    """Titles by the query of their link. The room's own rules come first."""
    presets = (NamedRules(Rules.preset(name)) for name in PRESETS)
    return {
        rules_link(named.rules, named.name).partition("?")[2]: named.title
        for named in (room.named_rules, *saved, *presets)
    }


def likely_ties(room: Room, pad: StoredGame) -> Sequence[int | None]:
    """As they were saved, or else a guess by name, for the member to check."""
    by_name = {name_key(member.name): member.number for member in room.members}
    return room.pads.get(pad.id) or [by_name.get(name_key(n)) for n in pad.summary["names"]]


def ties_at(room: Room, seats: Iterable[Seat]) -> list[int | None]:
    """The member in each seat of a table. One who sits twice, from two browsers, has the first."""
    unseated = room.members
    ties = []
    for seat in seats:
        found = (m for m in unseated if seat.visitor in m.visitors and not seat.companion)
        if member := next(found, None):
            unseated.remove(member)
        ties.append(member.number if member else None)
    return ties


def person_of(member: Member) -> Person:
    return Person(member.visitors[0], member.name)


def known_in(rooms: Iterable[Room]) -> Known:
    visitors: dict[str, Person] = {}
    pads: dict[str, list[Person | None]] = {}
    for room in rooms:
        people: dict[int | None, Person] = {}
        for member in room.everyone:
            # Someone who is in two rooms is still one person.
            met = (visitors[visitor] for visitor in member.visitors if visitor in visitors)
            people[member.number] = person = next(met, person_of(member))
            visitors |= dict.fromkeys(member.visitors, person)
        pads |= {pad: [people.get(tied) for tied in ties] for pad, ties in room.pads.items()}
    return Known(visitors, pads)
