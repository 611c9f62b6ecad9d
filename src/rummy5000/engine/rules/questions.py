"""A short way in to the house rules: a few plain questions, and the preset nearest the answers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rummy5000.engine.rules import PRESETS, Rules
from rummy5000.engine.rules.option_kinds import Choice, Picture, cards
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.words import Message, t, tc


@dataclass(frozen=True)
class Answer:
    """It sets every key that its question is about."""

    label: Message
    picture: Picture
    keys: Mapping[str, Any]

    def describes(self, rules: Rules) -> bool:
        return all(getattr(rules, key) == value for key, value in self.keys.items())


@dataclass(frozen=True)
class Question:
    text: Message
    answers: tuple[Answer, ...]


def _about(key: str, text: Message) -> Question:
    """A question whose answers are one rule's ways, as the editor shows them."""
    option = OPTIONS[key]
    assert isinstance(option, Choice)
    answers = (Answer(way.label, way.picture, {key: way.value}) for way in option.ways)
    return Question(text, tuple(answers))


_LEFT_OVER = cards("AS KD 4C")

# fmt: off
QUESTIONS = (
    _about("runs", t("Do you play runs?")),
    Question(t("Which cards do you play with?"), (
        Answer(t("The usual 52"), (cards("AS 2H 3C 4D"),), {"jokers": 0, "twos": True}),
        Answer(t("Jokers too"), (cards("AS 2H JK JK"),), {"jokers": 2, "twos": True}),
        Answer(t("All but the 2s"), (cards("AS 3C 4D 5H"),), {"jokers": 0, "twos": False}),
    )),
    _about("upcard_counts", t("Your first card is a 5. What are you dealt?")),
    _about("one_wild", t("How many wilds may a new meld have?")),
    _about("pickup_pair", t("Do you need a pair to take from the pile?")),
    _about("last_card", t("What if you meld your last card?")),
    Question(t("What about the cards left in hands?"), (
        Answer(
            t("Whoever went out scores them"), ("+", _LEFT_OVER),
            {"going_out_bonus": True, "deduct_hand": False},
        ),
        Answer(
            t("They count against their holder"), ("−", _LEFT_OVER),
            {"going_out_bonus": False, "deduct_hand": True},
        ),
        Answer(
            tc("of two ways to score", "Both"), ("+", _LEFT_OVER, "−", _LEFT_OVER),
            {"going_out_bonus": True, "deduct_hand": True},
        ),
        Answer(
            t("They count for nothing"), (cards("back back back"),),
            {"going_out_bonus": False, "deduct_hand": False},
        ),
    )),
    Question(t("When does the game end?"), (
        *(
            Answer(t("At {count} points", count=target), (), {"target": target, "rounds": 0})
            for target in (5000, 2500, 1500)
        ),
        Answer(t("After five rounds"), (), {"target": 5000, "rounds": 5}),
    )),
)
# fmt: on


def nearest_preset(answers: Sequence[Answer]) -> tuple[str, Rules]:
    """The preset that most answers describe, and its rules once the other answers have their way.

    Of presets that are equally near, the one that assumes least is chosen.
    """

    def distance(name: str) -> tuple[int, int]:
        preset = Rules.preset(name)
        return sum(not answer.describes(preset) for answer in answers), len(PRESETS[name])

    name = min(PRESETS, key=distance)
    keys = {key: value for answer in answers for key, value in answer.keys.items()}
    return name, Rules.preset(name).replace(**keys)
