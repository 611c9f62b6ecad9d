"""A family room's members in one day's deal, as pages/daily/ranking.html lists them."""

from collections.abc import Iterable
from dataclasses import dataclass

from rummy5000.hosting.daily_deals import Attempt
from rummy5000.learn.daily import Deal
from rummy5000.room.model import Member


@dataclass(frozen=True)
class Place:
    """Someone still playing has no figures. `margin` is over the expert, once it has played."""

    name: str
    is_you: bool
    number: int | None = None
    total: int | None = None
    margin: int | None = None


def ranking(
    attempts: Iterable[tuple[Member, Attempt | None]], deal: Deal | None, visitor: str
) -> list[Place]:
    """Equal totals share a place. Those who have not begun are left out."""
    begun = [(member, attempt) for member, attempt in attempts if attempt]
    totals = sorted((sum(each.scores) for _, each in begun if each.finished), reverse=True)

    def place(member: Member, attempt: Attempt) -> Place:
        is_you, total = visitor in member.visitors, sum(attempt.scores)
        if not attempt.finished:
            return Place(member.name, is_you)
        margin = total - sum(deal.expert) if deal and deal.is_played else None
        return Place(member.name, is_you, 1 + totals.index(total), total, margin)

    return sorted((place(*each) for each in begun), key=lambda each: each.number or len(begun) + 1)
