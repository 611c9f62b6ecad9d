"""What a table asks of the coach. They share a layer, so the server introduces them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from rummy5000.engine.core.moves import Move
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.words import Text


class Advice(Protocol):
    @property
    def moves(self) -> Sequence[Move]: ...

    @property
    def reason(self) -> str: ...


Guard = Callable[[str, Round, tuple[str, ...]], Text | None]
Captions = Callable[[str, View], Mapping[str, Any] | None]


@dataclass(frozen=True)
class Tutor:
    # Runs in a worker, on the view of the seat to move.
    hint: Callable[[View], Advice] | None = None
    # Asked before a person's legal move, call or pass in a lesson, with the lesson's name, a copy
    # of the round and the moves. It answers with a reason to refuse them, or with None.
    guard: Guard | None = None
    # What a learner is told, from the lesson's name and their own view.
    captions: Captions | None = None
