"""A review's findings, in the shapes that the review page draws."""

from typing import Any

from rummy5000.coach.steps import pointers
from rummy5000.learn.review.findings import Findings, Mistake
from rummy5000.table.present import sections


def findings(number: int, seat: int, found: Findings) -> dict[str, Any]:
    return {
        "round": number,
        "seat": seat,
        "decisions": found.decisions,
        "sound": found.decisions - sum(mistake.turns for mistake in found.mistakes),
        "lead": found.lead,
        "luck": found.luck,
        "mistakes": [{"round": number, "seat": seat, **_mistake(m)} for m in found.mistakes],
    }


def _mistake(mistake: Mistake) -> dict[str, Any]:
    return {
        "at": mistake.at,
        "cost": mistake.cost,
        "title": mistake.title,
        "reason": mistake.reason,
        "played": mistake.played.words,
        "better": mistake.better.words,
        "hint": pointers(mistake.better.moves),
        "hand": mistake.hand,
        "pile": mistake.pile,
        "melds": [sections.meld(meld) for meld in mistake.melds],
        "wild_ranks": mistake.wild_ranks,
    }
