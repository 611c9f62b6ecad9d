"""Chooses who plays, and by which rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from rummy5000 import Rules
from rummy5000.bots import LEVELS
from rummy5000.engine.rules import MIN_PLAYERS, PRESETS
from rummy5000.engine.rules.house_rules import check_playable, differences
from rummy5000.records.game_file import GameRecord, Player
from rummy5000.terminal.screen import Screen, chosen_number, numbered

LONGEST_NAME = 40
DEFAULT_NAME = "You"
DEFAULT_BOTS = ("beginner", "medium")

_BOT_NAMES = ("Ada", "Basil", "Cleo", "Dex", "Effie", "Finn", "Greta", "Hugo")
_LEVEL_NOTES = {
    "random": "any legal move",
    "beginner": "new to the game, and overlooks things",
    "easy": "melds whatever it can",
    "medium": "a good club player",
    "expert": "searches ahead",
}

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Wishes:
    """What the command line has settled."""

    people: list[str] = field(default_factory=list)
    bots: list[str] = field(default_factory=list)
    rules: Rules | None = None
    target: int | None = None

    def applied_to(self, rules: Rules) -> Rules:
        return rules if self.target is None else rules.replace(target=self.target)


def wished_game(wishes: Wishes) -> GameRecord:
    """The game that needs no questions. Raises `ValueError`."""
    people = wishes.people or [DEFAULT_NAME]
    levels = wishes.bots or _usual_bots(people)
    return _new_record(people, levels, wishes.applied_to(wishes.rules or Rules()))


def _usual_bots(people: Sequence[str]) -> Sequence[str]:
    return DEFAULT_BOTS if len(people) == 1 else ()


def _new_record(people: Sequence[str], levels: Sequence[str], rules: Rules) -> GameRecord:
    """A game not yet dealt, with the people in the first seats. Raises `ValueError`."""
    _check_names(people)
    check_playable(rules, len(people) + len(levels))
    taken = {name.casefold() for name in people}
    free = (name for name in _BOT_NAMES if name.casefold() not in taken)
    bots = [Player(next(free), _pick(level, LEVELS, "level")) for level in levels]
    return GameRecord(players=(*map(Player, people), *bots), rules=rules)


def ask_for_game(screen: Screen, wishes: Wishes) -> GameRecord:
    """Ask for the people and the bots, and for the rules unless they are settled."""
    rules = wishes.applied_to(wishes.rules or Rules())
    people = _until_valid(
        screen,
        "Who is playing? Names, with commas between",
        DEFAULT_NAME,
        lambda answer: _names(answer, rules),
    )

    screen.show()
    _list(screen, [f"{level}: {_LEVEL_NOTES[level]}" for level in LEVELS])
    record = _until_valid(
        screen,
        "Which bots? A level for each, or none",
        " ".join(_usual_bots(people)) or "none",
        lambda answer: _new_record(people, _levels(answer), rules),
    )
    if wishes.rules is not None:
        return record
    levels = [player.bot for player in record.players if player.bot]

    screen.show()
    _list(screen, [f"{name}: {_preset_note(name)}" for name in PRESETS])
    preset = _until_valid(
        screen,
        "Which rules?",
        "standard",
        lambda answer: Rules.preset(_pick(answer, list(PRESETS), "preset")),
    )
    return _until_valid(
        screen,
        "Play to how many points?",
        str(wishes.applied_to(preset).target),
        lambda answer: _new_record(people, levels, preset.replace(target=_points(answer))),
    )


def choose(screen: Screen, prompt: str, choices: Sequence[str]) -> int:
    """The index of one of the choices. Enter takes the first."""

    def read(answer: str) -> int:
        index = chosen_number(answer, len(choices))
        if index is None:
            raise ValueError(f"Type a number from 1 to {len(choices)}, or quit.")
        return index

    _list(screen, choices)
    return _until_valid(screen, prompt, "1", read)


def _list(screen: Screen, choices: Sequence[str]) -> None:
    for number, choice in enumerate(choices, start=1):
        screen.flow(numbered(number, "", screen.plain), map(screen.prose, choice.split()))


def _until_valid(
    screen: Screen, question: str, default: str, read: Callable[[str], Answer]
) -> Answer:
    while True:
        try:
            return read(screen.ask(f"{question} [{default}]") or default)
        except ValueError as error:
            screen.say(str(error), "red")


def _names(answer: str, rules: Rules) -> list[str]:
    names = [name.strip() for name in answer.split(",") if name.strip()]
    _check_names(names)
    rules.packs_for(max(MIN_PLAYERS, len(names)))
    return names


def _check_names(names: Sequence[str]) -> None:
    if not names or not all(name.strip() for name in names):
        raise ValueError("Each person needs a name.")
    if max(map(len, names)) > LONGEST_NAME:
        raise ValueError(f"A name may have at most {LONGEST_NAME} characters.")
    if len({name.casefold() for name in names}) < len(names):
        raise ValueError("Two people have the same name.")


def _levels(answer: str) -> list[str]:
    return [] if answer.lower() in ("none", "no", "0") else re.findall(r"[^\s,]+", answer)


def _pick(answer: str, names: Sequence[str], kind: str) -> str:
    index = chosen_number(answer, len(names))
    if index is not None:
        return names[index]
    if answer.lower() not in names:
        raise ValueError(f"'{answer}' is no {kind}. Choose from {', '.join(names)}.")
    return answer.lower()


def _points(answer: str) -> int:
    digits = re.sub(r"[,\s]", "", answer)
    if not digits.isdecimal():
        raise ValueError(f"'{answer}' is not a whole number of points.")
    return int(digits)


def _preset_note(name: str) -> str:
    return " ".join(map(str, differences(Rules.preset(name)))) or "The game as most people play it."
