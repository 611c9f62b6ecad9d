"""A lesson's table."""

from dataclasses import dataclass

from rummy5000.engine.round import Round
from rummy5000.engine.rules import Rules
from rummy5000.learn.lessons.course import lesson_named
from rummy5000.learn.lessons.lesson import PARTNER_NAME
from rummy5000.learn.lessons.teacher import caption, objection
from rummy5000.protocol.refusal import Refusal
from rummy5000.protocol.state import Seen
from rummy5000.table.model.names import YOU
from rummy5000.table.model.setup import Lesson, Seat, Settings, Setup
from rummy5000.table.model.state import Table
from rummy5000.table.tutor import Guide


def lesson_table(name: str, rules: Rules, visitor: str) -> Setup | None:
    """None if these rules have no such lesson."""
    lesson = lesson_named(name, rules)
    if lesson is None:
        return None
    return Setup(
        seats=(Seat(YOU, visitor), Seat(PARTNER_NAME, bot="beginner")),
        kind=Lesson(lesson.name),
        rules=rules,
        settings=Settings(calls="relaxed", hints=False),
        first_dealer=lesson.dealer,
        decks=(lesson.deck,),
        script=lesson.script,
    )


@dataclass(frozen=True)
class LessonGuide(Guide):
    name: str

    def check_moves(self, round_: Round, moves: tuple[str, ...]) -> None:
        if reason := objection(self.name, round_, moves):
            raise Refusal("lesson", reason)

    def add_to(self, state: Seen, table: Table, seat: int | None) -> None:
        if table.play:
            state["lesson"] = caption(self.name, table.play.round.view(seat))
