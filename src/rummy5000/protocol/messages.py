"""What a table sends. scripts/client_types.py makes the browser's types from these."""

from collections.abc import Sequence
from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from rummy5000.protocol.state import Meld, Pointers, Position, Result, Round, Words

PlayKind = Literal["meld", "lay", "steal"]
DiscardWarning = Literal["wild", "playable"]

# A socket's close codes.
GOING_AWAY = 1001
TRY_AGAIN = 1013
REMOVED = 4403
NOT_FOUND = 4404


class TableEvent(TypedDict):
    """`n` rises through the game."""

    n: int
    kind: str
    seat: int | None
    cards: Sequence[str]
    text: Words
    meld: NotRequired[int]
    beat: NotRequired[Sequence[int]]
    """For a call, the seats whose calls lost to it."""


class Update(TypedDict):
    type: Literal["state"]
    full: bool
    version: int
    now: int
    """The table's clock, for countdowns."""
    state: dict[str, Any]
    """The keys of `State` that have changed, or all of them if `full`."""
    events: Sequence[TableEvent]


class Ok(TypedDict):
    """The command is saved. The state that shows it came just before."""

    type: Literal["ok"]
    id: str
    table: NotRequired[str]
    """For a rematch, the new table."""


class Refused(TypedDict):
    """Nothing changed. A full state came just before."""

    type: Literal["refused"]
    id: str | None
    """Null if the message could not be read."""
    code: str
    reason: Words


class Answer(TypedDict):
    type: Literal["answer"]
    id: str
    at: int


class Play(TypedDict):
    """One thing that the selected cards can do. `picture` is the meld afterwards."""

    kind: PlayKind
    meld: int
    moves: Sequence[str]
    picture: Meld
    points: int
    wild_points: int
    """For a steal, what its wild adds to `points` once it is played again. Otherwise 0."""
    floats: bool
    goes_out: bool
    thieves: Sequence[str] | None
    """The cards that could steal the wilds that it plays. Null if it plays none."""


class Choices(Answer):
    """The answer to a question about cards."""

    plays: Sequence[Play]
    ready: Sequence[Play]
    """When there is no play: the hand's melds that need no wild, and include these cards."""
    why_not: Words | None
    discard: str | None
    discard_why_not: Words | None
    discard_warning: DiscardWarning | None


class Pickup(Answer):
    """The answer to a question about a depth of the pile."""

    cards: Sequence[str]
    debt: str | None
    move: str | None
    way: Sequence[str]
    """Moves that would put the debt on the table."""
    melds: Sequence[int]
    """The melds that those moves add to or steal from."""
    way_text: Words | None
    why_not: Words | None


class HintStep(Pointers):
    """What a player does in one go. A long meld is one step, though it is several moves."""

    moves: Sequence[str]
    text: Words
    reason: Words
    hand: Sequence[str]
    """Before the step."""
    leaves: Sequence[str] | None
    """The meld that it makes or changes, as it will be. A wild is "=" and what it stands for."""


class Advice(Answer):
    """The answer to a request for a hint."""

    steps: Sequence[HintStep]


class SampledRound(Answer):
    """For a program's seat: a round that agrees with its view, as `Round.from_text` reads it."""

    position: str


class Reaction(TypedDict):
    type: Literal["reaction"]
    seat: int
    emoji: str


class Nudge(TypedDict):
    """That seat asks you to play."""

    type: Literal["nudge"]
    seat: int
    text: Words


class Heartbeat(TypedDict):
    type: Literal["ping", "pong"]


Reply = Ok | Choices | Pickup | Advice | SampledRound
Outgoing = Update | Reply | Refused | Reaction | Nudge | Heartbeat


class Frame(TypedDict):
    """The table after `events`. The first frame may have none, and is where the player left it."""

    version: int
    round: Round | None
    board: Position | None
    melds: Sequence[Meld]
    hand: Sequence[str] | None
    totals: Sequence[int]
    events: Sequence[TableEvent]


class UnreadSheet(TypedDict):
    round: Round | None
    result: Result


class Missed(TypedDict):
    """What `GET /t/ID/missed` answers."""

    frames: Sequence[Frame]
    sheets: Sequence[UnreadSheet]
