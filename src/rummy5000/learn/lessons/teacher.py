"""Following a learner through a lesson: what to say next, and why another move must wait.

Both go by the learner's own view, so an undo or a reload needs no memory.
"""

from collections.abc import Sequence

from rummy5000.engine.choices import moves_meant
from rummy5000.engine.core.moves import Move
from rummy5000.engine.names import card_symbol
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.learn.lessons.course import course, lesson_named
from rummy5000.learn.lessons.lesson import LEARNER, PARTNER_NAME, Lesson, Task
from rummy5000.protocol.state import Caption, Pointers
from rummy5000.words import Text, in_turn, t, tn

# Whatever reaches a lesson is legal, so the learner is first told that they were not wrong.
_ALLOWANCES = {
    "draw": t("You may always draw."),
    "take": t("You may take from the pile."),
    "meld": t("That is a good meld."),
    "lay": t("That does fit."),
    "steal": t("That steal would work."),
    "discard": t("That discard would end your turn."),
    "rummy": t("That is a good call."),
    "pass": t("You may let it go."),
}


def tasks_done(lesson: Lesson, view: View) -> int:
    """Only the right moves are let through, so counting them is enough."""
    moves = sum(event.seat == LEARNER for event in view.history)
    for done, task in enumerate(lesson.tasks):
        moves -= task.length
        if moves < 0:
            return done
    return len(lesson.tasks)


def caption(name: str, view: View) -> Caption | None:
    """The state's `lesson`, as docs/lessons.md describes it."""
    lessons, lesson = course(view.rules), lesson_named(name, view.rules)
    if lesson is None:
        return None
    number, done = lessons.index(lesson) + 1, tasks_done(lesson, view)
    pages: list[tuple[Text, Text]]  # why, and how
    if done == len(lesson.tasks):
        pages, point = [(lesson.closing, "")], None
    elif view.to_move == LEARNER:
        task = lesson.tasks[done]
        notes = [(note, "") for note in lesson.notes if not done]
        pages, point = [*notes, (task.why, task.how)], _pointer(task)
    else:
        pages, point = [(t("{name} is playing. Watch the table.", name=PARTNER_NAME), "")], None
    return {
        "title": lesson.title,
        "number": number,
        "lessons": len(lessons),
        "done": done,
        "tasks": len(lesson.tasks),
        "pages": [{"why": why, "how": how} for why, how in pages],
        "point": point,
        "next": lessons[number].name if number < len(lessons) else None,
    }


def _pointer(task: Task) -> Pointers:
    return {
        "cards": task.cards,
        "melds": [task.onto] if task.onto else [],
        "depth": task.depth,
        "stock": task.kind == "draw",
    }


def objection(name: str, round_: Round, moves: Sequence[str]) -> Text | None:
    """Why these legal moves are not the lesson's next; None if they are, or it is finished."""
    view, lesson = round_.view(LEARNER), lesson_named(name, round_.rules)
    to_do = lesson.tasks[tasks_done(lesson, view) :] if lesson else ()
    if not to_do:
        return None
    made = moves_meant(round_, moves)
    task, kind = to_do[0], made[0].kind
    if kind == task.kind == "discard":
        return _against_discard(made[0].cards[0], to_do, view)
    return None if _fulfils(made, task, view) else in_turn(_ALLOWANCES[kind], task.instead)


def _fulfils(made: Sequence[Move], task: Task, view: View) -> bool:
    def alike(cards: Sequence[str]) -> list[str]:
        return sorted("wild" if view.is_wild(card) else card for card in cards)

    first, played = made[0], [card for move in made for card in move.cards]
    as_asked = (first.kind, first.count, len(made)) == (task.kind, task.depth, task.length)
    return as_asked and alike(played) == alike(task.cards)


def _against_discard(card: str, to_do: Sequence[Task], view: View) -> Text | None:
    if card in to_do[0].cards:
        return None
    if view.is_wild(card):
        return tn(
            "Keep your wild: it stands for any card, and scores {count} point.",
            "Keep your wild: it stands for any card, and scores {count} points.",
            view.value(card),
        )
    if any(card in task.cards for task in to_do[1:]):
        return t("You could, but you will want the {card} in a moment.", card=card_symbol(card))
    return None
