"""What a scorer can do to a scorepad. Each change is one event of its log, stored as it is here."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, StrictInt, TypeAdapter, WithJsonSchema

from rummy5000.engine.rules import MAX_PLAYERS
from rummy5000.records.score_sheet.sheet import MAX_SCORE
from rummy5000.words import ExplainedError

# Well past two packs with all their jokers, so that a slip is queried rather than refused.
MAX_TAPPED = 150

# The page gets its ranks from the server, so to it they are any text.
_AS_TEXT = WithJsonSchema({"type": "string"})
_Rank = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JK"]
Rank = Annotated[_Rank, _AS_TEXT]
# Suits never change a score, so a tapped card is only its rank. An ace is worth less under some
# rules when it lies at the low end of a run.
TappedCard = Annotated[_Rank | Literal["low-A"], _AS_TEXT]
Cards = Annotated[tuple[TappedCard, ...], Field(max_length=MAX_TAPPED)]
Seat = Annotated[StrictInt, Field(ge=0)]
Score = Annotated[StrictInt, Field(ge=-MAX_SCORE, le=MAX_SCORE)]
Id = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,40}$")]
# Loose bounds: `checked_names` has the real limits, and the words for them.
Names = Annotated[tuple[Annotated[str, Field(max_length=1000)], ...], Field(max_length=100)]


class Refusal(ExplainedError, ValueError):
    """A change that cannot be made, with the reason in the scorer's words."""


class Record(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", json_schema_serialization_defaults_required=True
    )


class Totals(Record):
    """A round as the players added it up."""

    kind: Literal["totals"] = "totals"
    dealer: Seat | None = None
    wild: Rank | None = None
    scores: Annotated[tuple[Score, ...], Field(max_length=MAX_PLAYERS)]
    insisted: bool = False


class Tapped(Record):
    """A round as its cards lay at the end, by seat, for the engine to add up."""

    kind: Literal["cards"] = "cards"
    dealer: Seat | None = None
    wild: Rank
    melded: Annotated[tuple[Cards, ...], Field(max_length=MAX_PLAYERS)]
    left: Annotated[tuple[Cards, ...], Field(max_length=MAX_PLAYERS)]
    went_out: Seat | None = None
    insisted: bool = False


Entry = Annotated[Totals | Tapped, Field(discriminator="kind")]


class Opening(Record):
    """A log's first event. `rules` has every key, so a game outlives a change of defaults."""

    type: Literal["open"] = "open"
    format: Literal[1] = 1
    names: tuple[str, ...]
    rules: dict[str, Any]
    dealer: Seat
    start: tuple[int, ...] | None = None
    rounds: tuple[Totals, ...] = ()
    rules_name: str = ""
    from_table: str | None = None
    """The online table that `start` was carried from."""
    visitors: tuple[str | None, ...] = ()
    """Who sat in each seat there."""


class _Change(Record):
    id: Id


class Add(_Change):
    """A new round, which is known by this change's id from then on.

    `follows` is the round that was last when the scorer began this one, or "" if there was none.
    It shows when two tabs or devices have both entered the same round.
    """

    type: Literal["add"] = "add"
    entry: Entry
    follows: Id | Literal[""] | None = None


class Correct(_Change):
    type: Literal["correct"] = "correct"
    round: Id
    entry: Entry


class Remove(_Change):
    type: Literal["remove"] = "remove"
    round: Id


class Deal(_Change):
    """Who deals the round that follows `after`, and what they turned up."""

    type: Literal["deal"] = "deal"
    after: Id | None
    dealer: Seat
    wild: Rank | None


class Rename(_Change):
    type: Literal["rename"] = "rename"
    names: Names


class ChangeRules(_Change):
    """Other house rules for the whole game. Tapped rounds are added up again by them."""

    type: Literal["rules"] = "rules"
    rules: dict[str, Any]
    name: str = ""


class Finish(_Change):
    """The players agree to stop short of the target."""

    type: Literal["finish"] = "finish"


class GoOnline(_Change):
    """The game carries on at this table. The server adds it, once it has opened the table."""

    type: Literal["online"] = "online"
    table: Id


class Undo(_Change):
    """Set an earlier change aside. It is named, so a late or repeated undo takes nothing else."""

    type: Literal["undo"] = "undo"
    change: Id


class Redo(_Change):
    type: Literal["redo"] = "redo"
    change: Id


class Rewritten(_Change):
    """The changes before this one were rewritten, without the name of someone who was erased."""

    type: Literal["rewritten"] = "rewritten"


ScorersEdit = Add | Correct | Remove | Deal | Rename | ChangeRules | Finish
Edit = ScorersEdit | GoOnline
Change = Annotated[Edit | Undo | Redo | Rewritten, Field(discriminator="type")]
ScorersChange = Annotated[ScorersEdit | Undo | Redo, Field(discriminator="type")]

read_change = TypeAdapter[Change](Change).validate_python
