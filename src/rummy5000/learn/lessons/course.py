"""Which lessons are given, and in what order."""

from functools import lru_cache

from rummy5000.engine.rules import Rules
from rummy5000.learn.lessons import basics, chances, endings
from rummy5000.learn.lessons.lesson import Lesson
from rummy5000.learn.lessons.stage import Stage


@lru_cache(maxsize=64)
def course(rules: Rules) -> tuple[Lesson, ...]:
    """Each is written afresh for these rules, its cards as well as its words."""
    writers = (
        basics.deal,
        basics.melds,
        chances.pickup,
        chances.steal if rules.steal != "off" else None,
        chances.rummy if rules.rummy_call else None,
        endings.floating if rules.last_card == "float" else None,
        endings.going_out,
    )
    return tuple(write(Stage(rules)) for write in writers if write)


def lesson_named(name: str, rules: Rules) -> Lesson | None:
    return next((lesson for lesson in course(rules) if lesson.name == name), None)
