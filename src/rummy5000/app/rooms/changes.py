"""Each change takes a room and gives the next, or raises `Refusal` or `NotFound`."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import replace

from rummy5000.app.exchange import NotFound
from rummy5000.app.rooms.model import NO_ROOM, Member, Return, Room
from rummy5000.ports.logs import is_id, new_id
from rummy5000.protocol.refusal import Refusal
from rummy5000.records.rules_entries import NamedRules
from rummy5000.table.model.names import ERASED_NAME, clean_name
from rummy5000.words import t

MOST_MEMBERS = 50
# Those who have gone are remembered too, so there is a limit on coming and going.
MOST_EVER = 500
MOST_RETURNS = 10
MOST_PADS = 1000
RETURN_SECONDS = 7 * 24 * 3600


def open_room(name: str, visitor: str, own_name: str) -> Room:
    keeper = Member(1, clean_name(own_name), visitor)
    return Room(room_name(name), new_id(), keeper.number, (keeper,))


def room_name(typed: str) -> str:
    if not typed.strip():
        raise Refusal("malformed", t("Give the room a name."))
    return clean_name(typed)


def check_link(room: Room, visitor: str, key: str) -> None:
    """A link is no use to someone who was removed, until it is replaced."""
    removed = (known := room.known_as(visitor)) and known.status == "removed"
    if not (is_id(key) and secrets.compare_digest(key, room.key)) or removed:
        raise NotFound(NO_ROOM)


def with_member(room: Room, member: Member) -> Room:
    everyone = (member if each.number == member.number else each for each in room.everyone)
    return replace(room, everyone=tuple(everyone))


def without_return(room: Room, visitor: str) -> Room:
    return replace(room, returns=tuple(each for each in room.returns if each.visitor != visitor))


def join(room: Room, visitor: str, key: str, typed: str) -> Room:
    check_link(room, visitor, key)
    if visitor in room.visitors:
        return room
    name = clean_name(typed, (member.name for member in room.members))
    known = room.known_as(visitor)
    if len(room.members) >= MOST_MEMBERS or (not known and len(room.everyone) >= MOST_EVER):
        raise Refusal("not_allowed", t("This room is full."))
    room = without_return(room, visitor)
    if known:
        return with_member(room, replace(known, name=name, status="in"))
    member = Member(room.numbered + 1, name, visitor)
    return replace(room, everyone=(*room.everyone, member), numbered=member.number)


def open_returns(room: Room, now: float) -> tuple[Return, ...]:
    return tuple(each for each in room.returns if now - each.time < RETURN_SECONDS)


def ask_to_return(room: Room, visitor: str, key: str, number: int, now: float) -> Room:
    """Asking again keeps the code, which may have been read out by then."""
    check_link(room, visitor, key)
    member, waiting = room.numbered_member(number), open_returns(room, now)
    if visitor in room.visitors or any((r.visitor, r.member) == (visitor, number) for r in waiting):
        return room
    others = tuple(each for each in waiting if each.visitor != visitor)
    if len(others) >= MOST_RETURNS:
        raise Refusal("not_now", t("Too many people are asking at once. Try again shortly."))
    codes = {str(code) for code in range(1000, 10_000)} - {each.code for each in room.returns}
    asked = Return(visitor, member.number, secrets.choice(sorted(codes)), now)
    return replace(room, returns=(*others, asked))


def vouchers(room: Room, asked: Return) -> tuple[list[Member], int]:
    """Who can vouch for a browser, and how many must. A yes opens a member's hand and records."""
    if asked.member != room.keeper:
        return [room.numbered_member(room.keeper)], 1
    others = [member for member in room.members if member.number != room.keeper]
    return others, 2 if len(others) > 1 else 1


def may_answer(room: Room, asked: Return, member: Member) -> bool:
    """So may the member in question, from a browser that they still have."""
    waited_for = member in vouchers(room, asked)[0] and member.number not in asked.vouched
    return waited_for or member.number == asked.member


def find_return(room: Room, code: str, now: float) -> Return:
    for asked in open_returns(room, now):
        if asked.code == code:
            return asked
    raise Refusal("stale", t("That question has been settled."))


def answer_return(room: Room, visitor: str, code: str, yes: bool, now: float) -> Room:
    """The request is gone once it is turned down, or enough have vouched for it."""
    member, asked = room.require_member(visitor), find_return(room, code, now)
    if not may_answer(room, asked, member):
        raise Refusal("not_allowed", t("That is for someone else to answer."))
    able, needed = vouchers(room, asked)
    vouched = tuple(each.number for each in able if each == member or each.number in asked.vouched)
    room = without_return(room, asked.visitor)
    if not yes or member.number == asked.member or len(vouched) >= needed:
        return room
    return replace(room, returns=(*room.returns, replace(asked, vouched=vouched)))


def depart(room: Room, member: Member) -> Room:
    """If it was the keeper, the member of longest standing takes over."""
    room = with_member(room, member)
    keeper = room.keeper
    if keeper == member.number and room.members:
        keeper = room.members[0].number
    returns = tuple(each for each in room.returns if each.member != member.number)
    return replace(room, keeper=keeper, returns=returns)


def leave(room: Room, visitor: str) -> Room:
    return depart(room, replace(room.require_member(visitor), status="left"))


def forget(room: Room, visitor: str, erased: str) -> Room:
    """For someone who erases their data. `erased` stands for them on the room's scorepads."""
    room = without_return(room, visitor)
    known = room.known_as(visitor)
    return depart(room, Member(known.number, ERASED_NAME, erased, "left")) if known else room


def remove(room: Room, visitor: str, number: int) -> Room:
    if room.require_keeper(visitor).number == number:
        raise Refusal("not_allowed", t("The keeper cannot be removed, but can leave."))
    return depart(room, replace(room.numbered_member(number), status="removed"))


def hand_over(room: Room, visitor: str, number: int) -> Room:
    room.require_keeper(visitor)
    return replace(room, keeper=room.numbered_member(number).number)


def replace_link(room: Room, visitor: str) -> Room:
    """Whoever was removed can then be invited again. Requests made by the old link are dropped."""
    room.require_keeper(visitor)
    everyone = (replace(m, status="left") if m.status == "removed" else m for m in room.everyone)
    return replace(room, key=new_id(), returns=(), everyone=tuple(everyone))


def rename(room: Room, visitor: str, typed: str) -> Room:
    member = room.require_member(visitor)
    name = clean_name(typed, (other.name for other in room.members if other != member))
    return with_member(room, replace(member, name=name))


def configure(room: Room, visitor: str, name: str, named: NamedRules) -> Room:
    room.require_keeper(visitor)
    return replace(room, name=room_name(name), rules=named.rules, rules_name=named.name)


def tie(room: Room, visitor: str, pad: str, ties: Sequence[int | None]) -> Room:
    """Put a scorepad in the room, or change who is who on it. A tie outlasts a membership."""
    room.require_member(visitor)
    tied = [number for number in ties if number is not None]
    if len(set(tied)) < len(tied):
        raise Refusal("not_allowed", t("A member can have only one name on a scorepad."))
    for number in set(tied) - set(room.pads.get(pad, ())):
        room.numbered_member(number)
    if pad not in room.pads and len(room.pads) >= MOST_PADS:
        raise Refusal("not_allowed", t("A room holds {most} scorepads.", most=MOST_PADS))
    return replace(room, pads={**room.pads, pad: tuple(ties)})


def untie(room: Room, pads: Collection[str]) -> Room:
    return replace(room, pads={key: ties for key, ties in room.pads.items() if key not in pads})
