"""The choices of how a table runs."""

from typing import Annotated, Literal

from pydantic import Field

Calls = Literal["race", "relaxed", "sharp"]
Speed = Literal["slow", "normal", "fast"]
CallSeconds = Annotated[int, Field(ge=3, le=60)]
TurnDays = Annotated[int, Field(ge=1, le=7)]
TurnSeconds = Annotated[int, Field(ge=15, le=600)]
