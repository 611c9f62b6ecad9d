"""What `GET /t/ID/missed` answers."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from rummy5000.protocol.messages import TableEvent
from rummy5000.protocol.state import Meld, Position, Result, Round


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
    frames: Sequence[Frame]
    sheets: Sequence[UnreadSheet]
