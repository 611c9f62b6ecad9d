"""Chooses who plays, and by which rules."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from rummy5000 import Rules
from rummy5000.bots import LEVELS
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MIN_PLAYERS, PRESETS
from rummy5000.engine.rules.house_rules import check_playable, differences, preset_title
from rummy5000.records.game_file import GameRecord, Player
from rummy5000.table.model.names import YOU
from rummy5000.terminal.screen import Screen, chosen_number, numbered

LONGEST_NAME = 40
DEFAULT_BOTS = ("beginner", "medium")

_BOT_NAMES = ("Ada", "Basil", "Cleo", "Dex", "Effie", "Finn", "Greta", "Hugo")
_LEVEL_NOTES = {
    "random": "any legal move",
    "beginner": "new to the game, and overlooks things",
    "easy": "melds whatever it can",
    "steady": "knows the tricks, but often misses them",
    "medium": "a good club player",
    "strong": "looks ahead, with lapses",
    "expert": "searches ahead",
}

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Options:
    """What the command line has settled."""

    people: list[str] = field(default_factory=list)
    bots: list[str] = field(default_factory=list)
    rules: Rules | None = None
    target: int | None = None
    dealer: str | None = None

    def applied_to(self, rules: Rules) -> Rules:
        return rules if self.target is None else rules.replace(target=self.target)


def game_from(options: Options) -> GameRecord:
    """The game that needs no questions. Raises `ValueError`."""
    people = options.people or [YOU]
    levels = options.bots or _usual_bots(people)
    return _new_record(people, levels, options.applied_to(options.rules or Rules()))


def _usual_bots(people: Sequence[str]) -> Sequence[str]:
    return DEFAULT_BOTS if len(people) == 1 else ()


def _new_record(people: Sequence[str], levels: Sequence[str], rules: Rules) -> GameRecord:
    """A game not yet dealt, with the people in the first seats. Raises `ValueError`."""
    _check_names(people)
    check_playable(rules, len(people) + len(levels))
    taken = {name_key(name) for name in people}
    free = (name for name in _BOT_NAMES if name_key(name) not in taken)
    bots = [Player(next(free), _pick(level, LEVELS, "level")) for level in levels]
    return GameRecord(players=(*map(Player, people), *bots), rules=rules)


def ask_for_game(screen: Screen, options: Options) -> GameRecord:
    """Ask for the people and the bots, and for the rules unless they are settled."""
    rules = options.applied_to(options.rules or Rules())
    question = "Who is playing? Names, with commas between"
    people = _until_valid(screen, question, YOU, lambda answer: _names(answer, rules))

    def with_bots(answer: str) -> GameRecord:
        levels = [] if answer.lower() in ("none", "no", "0") else re.findall(r"[^\s,]+", answer)
        return _new_record(people, levels, rules)

    screen.show()
    _list(screen, [f"{level}: {_LEVEL_NOTES[level]}" for level in LEVELS])
    usual = " ".join(_usual_bots(people)) or "none"
    record = _until_valid(screen, "Which bots? A level for each, or none", usual, with_bots)
    if options.rules is not None:
        return record

    screen.show()
    _list(screen, [*map(_preset_note, PRESETS)])
    name = _until_valid(
        screen, "Which rules?", "standard", lambda it: _pick(it, [*PRESETS], "preset")
    )

    def with_target(answer: str) -> GameRecord:
        if not (digits := re.sub(r"[,\s]", "", answer)).isdecimal():
            raise ValueError(f"'{answer}' is not a whole number of points.")
        chosen = Rules.preset(name).replace(target=int(digits))
        check_playable(chosen, len(record.players))
        return replace(record, rules=chosen)

    target = options.applied_to(Rules.preset(name)).target
    return _until_valid(screen, "Play to how many points?", str(target), with_target)


def dealer_named(answer: str, players: Sequence[Player]) -> int | None:
    """The seat of a name or a number from 1; None for "random". Raises `ValueError`."""
    keys = [name_key(player.name) for player in players]
    if name_key(answer) in keys:
        return keys.index(name_key(answer))
    seat = chosen_number(answer, len(players))
    if seat is None and answer.lower() != "random":
        names = ", ".join(player.name for player in players)
        raise ValueError(
            f"'{answer[:LONGEST_NAME]}' is not playing. Choose from {names}, or random."
        )
    return seat


def ask_for_dealer(screen: Screen, players: Sequence[Player], given: str | None) -> int | None:
    """A pipe is asked only to confirm `--dealer`, so a script needs no line for this."""
    if not screen.interactive and given is None:
        return None
    screen.show()
    _list(screen, [player.name for player in players])
    return _until_valid(
        screen, "Who deals first?", given or "random", lambda answer: dealer_named(answer, players)
    )


def ask_for_cut(screen: Screen, name: str, cards: int) -> int | None:
    """How many cards go from the top of the deck to the bottom; None for any number."""

    def read(answer: str) -> int | None:
        return None if answer.lower() == "any" else _number(answer, cards - 1, "press Enter")

    whose = "Your" if name == YOU else f"{name}, your"
    screen.show()
    return _until_valid(screen, f"{whose} cut: how many cards, 1 to {cards - 1}?", "any", read)


def choose(screen: Screen, prompt: str, choices: Sequence[str]) -> int:
    """The index of one of the choices. Enter takes the first."""
    _list(screen, choices)
    return _until_valid(screen, prompt, "1", lambda it: _number(it, len(choices), "quit")) - 1


def _number(answer: str, most: int, otherwise: str) -> int:
    if (index := chosen_number(answer, most)) is None:
        raise ValueError(f"Type a number from 1 to {most}, or {otherwise}.")
    return index + 1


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
    if len({name_key(name) for name in names}) < len(names):
        raise ValueError("Two people have the same name.")


def _pick(answer: str, names: Sequence[str], kind: str) -> str:
    index = chosen_number(answer, len(names))
    if index is not None:
        return names[index]
    if answer.lower() not in names:
        raise ValueError(f"'{answer}' is no {kind}. Choose from {', '.join(names)}.")
    return answer.lower()


def _preset_note(name: str) -> str:
    title = str(preset_title(name))
    known_as = "" if name_key(title) == name.replace("-", " ") else f" ({title})"
    note = " ".join(map(str, differences(Rules.preset(name)))) or "The game as most people play it."
    return f"{name}{known_as}: {note}"
