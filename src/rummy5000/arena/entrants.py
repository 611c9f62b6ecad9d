"""The bots in a match, as the command line names them."""

import importlib
import inspect
import json
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from rummy5000.bots import LEVELS, Bot, create_bot


class ArenaError(ValueError):
    """A match that cannot be played as it was asked for."""


BotMaker = Callable[[int], Bot]


@dataclass(frozen=True)
class Entrant:
    """A level or a `module:Class`, with options: `expert:think_ms=20`, `mine:Bot:depth=2,x=1`."""

    spec: str
    source: str
    options: dict[str, Any]

    @classmethod
    def parse(cls, spec: str) -> Self:
        source, settings = spec, ""
        if "=" in spec:
            source = spec.partition("=")[0].rpartition(":")[0]
            settings = spec[len(source) + 1 :]
        if source.lower() in LEVELS:
            source = source.lower()
        elif not all(source.rpartition(":")):
            raise ArenaError(
                f"{spec!r} is no bot: give a level ({', '.join(LEVELS)}) or module:Class"
            )
        pairs = settings.split(",") if settings else []
        return cls(spec, source, dict(_option(spec, pair) for pair in pairs))

    def load(self) -> BotMaker:
        """Import the bot and check its options. The result makes one from a seed."""
        if self.source not in LEVELS:
            return self._load_class()

        def make(seed: int) -> Bot:
            return create_bot(self.source, seed=seed, **self.options)

        try:
            make(0)
        except (TypeError, ValueError) as error:
            raise ArenaError(f"{self.spec}: {error}") from None
        return make

    def _load_class(self) -> BotMaker:
        module_name, class_name = self.source.rsplit(":", 1)
        # An installed command, unlike `python`, does not look in the current folder.
        sys.path.append(str(Path.cwd()))
        # A path may stand for a module, as it does after tab completion: bots/mine.py:Bot.
        if module_name.endswith(".py"):
            file = Path(module_name).absolute()
            sys.path.insert(0, str(file.parent))
            module_name = file.stem
        try:
            module = importlib.import_module(module_name)
        except (Exception, SystemExit) as error:
            raise ArenaError(
                f"{self.spec}: cannot import {module_name}: {type(error).__name__}: {error}"
            ) from None
        bot_class = getattr(module, class_name, None)
        if not callable(bot_class):
            raise ArenaError(f"{self.spec}: {module_name} has no class {class_name}")
        if inspect.isclass(bot_class) and not hasattr(bot_class, "choose"):
            raise ArenaError(f"{self.spec}: {class_name} has no method choose(view)")
        signature = inspect.signature(bot_class)

        def arguments(seed: int) -> dict[str, Any]:
            return ({"seed": seed} if "seed" in signature.parameters else {}) | self.options

        try:
            signature.bind(**arguments(0))
        except TypeError as error:
            raise ArenaError(f"{self.spec}: {class_name}() {error}") from None
        return lambda seed: bot_class(**arguments(seed))


def _option(spec: str, pair: str) -> tuple[str, Any]:
    key, equals, text = pair.partition("=")
    if not (equals and key.isidentifier()):
        raise ArenaError(f"{spec}: an option is written name=value, not {pair!r}")
    if key == "seed":
        raise ArenaError(f"{spec}: each bot's seed comes from the match's --seed")
    try:
        return key, json.loads(text.lower() if text in ("True", "False") else text)
    except ValueError:
        return key, text
