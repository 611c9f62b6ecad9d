"""Who played each round, at a table whose seats have changed hands.

A round belongs to whoever held the seat when it was scored.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rummy5000.table.model.setup import Seat
from rummy5000.table.model.state import Former, Table


def former_after_giving(table: Table, seat: int, to: Seat) -> tuple[Former, ...]:
    """A seat that goes from one visitor to another is the same person's, on a new device."""
    holder, rounds = table.seats[seat], len(table.scores)
    if (holder.visitor and to.visitor) or rounds == rounds_before(table.former, seat):
        return table.former
    return (*table.former, Former(seat, rounds, replace(holder, stand_in=False)))


def rounds_before(former: Iterable[Former], seat: int) -> int:
    """How many rounds these holders played in a seat, between them."""
    return max((each.rounds for each in former if each.seat == seat), default=0)


def holders_in(number: int, seats: Sequence[Seat], former: Sequence[Former]) -> list[Seat]:
    """By seat, who played the round of this number, counting from 1."""
    holders = list(seats)
    for each in reversed(former):
        if number <= each.rounds:
            holders[each.seat] = each.holder
    return holders


def departure_of(visitor: str, seats: Iterable[Seat], former: Iterable[Former]) -> Former | None:
    """The seat that a visitor played and has lost, unless they still have one."""
    if any(seat.visitor == visitor for seat in seats):
        return None
    theirs = (each for each in former if each.holder.visitor == visitor)
    return min(theirs, key=lambda each: each.holder.companion, default=None)


def as_known_to(table: Table, visitor: str) -> Table:
    """For someone who was removed, the game ends with their last round."""
    left = departure_of(visitor, table.seats, table.former)
    if left is None:
        return table
    scores = table.scores[: left.rounds]
    return replace(
        table,
        seats=tuple(holders_in(left.rounds, table.seats, table.former)),
        former=tuple(each for each in table.former if each.rounds < left.rounds),
        scores=scores,
        totals=tuple(map(sum, zip(table.start, *scores, strict=True))),
        shuffle=None,
        play=None,
        over=True,
        agreed=False,
        scorepad=None,
    )


def listed_by(table: Table) -> frozenset[str]:
    """The visitors who have this game in their history."""
    former = {each.holder.visitor for each in table.former if each.holder.visitor}
    return (table.visitors | former) - table.erased


def passers_by(before: Table, after: Table) -> frozenset[str]:
    """Those who have just gone with no round to their name, and those who ask for a seat."""
    if before.seats is after.seats and before.requests is after.requests:
        return frozenset()
    return listed_by(before).union(asked.visitor for asked in after.requests) - listed_by(after)
