"""Records that are stored as one of several kinds, and told apart by their key "type"."""

from dataclasses import dataclass
from inspect import get_annotations
from typing import Literal

from typing_extensions import dataclass_transform


@dataclass_transform(frozen_default=True)
class Tagged:
    """Each subclass is a frozen dataclass, with a last field `type` that holds its `tag`."""

    def __init_subclass__(cls, tag: str) -> None:
        cls.__annotations__ = get_annotations(cls) | {"type": Literal[tag]}
        cls.type = tag  # type: ignore[attr-defined]
        dataclass(frozen=True)(cls)
