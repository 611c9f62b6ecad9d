"""What every host's tables are given: hints, and the guide for each kind of table.

Each is imported when first needed, so that a plain game starts sooner on a phone.
"""

from collections.abc import Sequence

from rummy5000.engine.view import View
from rummy5000.protocol.messages import HintStep
from rummy5000.table.model.setup import Daily, Kind, Lesson, Practice
from rummy5000.table.tutor import Guide, Tutor

PLAIN_GAME = Guide()


def hint(view: View) -> Sequence[HintStep]:
    from rummy5000.coach.hints import hint_steps

    return hint_steps(view)


def guide(kind: Kind) -> Guide:
    if isinstance(kind, Lesson):
        from rummy5000.learn.lessons.tables import LessonGuide

        return LessonGuide(kind.name)
    if isinstance(kind, Practice) and kind.puzzle:
        from rummy5000.learn.puzzles.guide import PuzzleGuide

        return PuzzleGuide(kind.puzzle, len(kind.moves))
    if isinstance(kind, Daily):
        from rummy5000.learn.daily import DailyGuide

        return DailyGuide()
    return PLAIN_GAME


TUTOR = Tutor(hint, guide)
