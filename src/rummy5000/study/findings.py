"""A review's findings, in the shapes that the review page draws."""

from rummy5000.coach.review import Findings, Mistake
from rummy5000.table.present import sections
from rummy5000.table.present.sections import Json


def findings(number: int, seat: int, found: Findings) -> Json:
    return {
        "round": number,
        "seat": seat,
        "decisions": found.decisions,
        "received": found.luck.received,
        "expected": found.luck.expected,
        "mistakes": [{"round": number, "seat": seat, **_mistake(m)} for m in found.mistakes],
    }


def _mistake(mistake: Mistake) -> Json:
    better = mistake.better.moves
    return {
        "at": mistake.at,
        "cost": mistake.cost,
        "title": mistake.title,
        "reason": mistake.reason,
        "played": mistake.played.words,
        "better": mistake.better.words,
        "hint": {
            "cards": [card for move in better for card in move.cards],
            "melds": [move.meld for move in better if move.meld],
            "depth": better[0].count,
            "stock": better[0].kind == "draw",
        },
        "hand": mistake.hand,
        "pile": mistake.pile,
        "melds": [sections.meld(meld) for meld in mistake.melds],
        "wild_ranks": mistake.wild_ranks,
    }
