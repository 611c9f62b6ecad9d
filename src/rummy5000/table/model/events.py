"""What a table's log holds.

This is a stored format. Add kinds of event, and fields that have defaults, but never rename one or
change what it means. Events are facts: whatever was random, or depended on the time or on who was
present, is written out, so folding them needs none of those.
"""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from rummy5000.protocol.state import RequestKind
from rummy5000.table.model.setup import Seat, Settings, StoredRules, StoredSetup
from rummy5000.table.model.tagged import Tagged


class Opened(Tagged, tag="opened"):
    """`rated` is false in a log from before hints were recorded."""

    owner: str
    setup: StoredSetup
    rated: bool = False


class Seated(Tagged, tag="seated"):
    seat: Seat


class Renamed(Tagged, tag="renamed"):
    seat: int
    name: str


class Arranged(Tagged, tag="arranged"):
    """The lobby's seats in a new order. Any that is left out has gone."""

    order: tuple[int, ...]


class Banned(Tagged, tag="banned"):
    visitor: str


class Configured(Tagged, tag="configured"):
    settings: Settings
    rules: StoredRules
    first_dealer: int | None
    rules_name: str = ""


class Shuffled(Tagged, tag="shuffled"):
    """The next round's deck, before the cut. One that was given has no salt, and is not cut."""

    dealer: int
    deck: tuple[str, ...]
    salt: str | None


class Dealt(Tagged, tag="dealt"):
    """`by_server` is None in a log from before it was recorded."""

    cut: int
    by_server: bool | None = None


class Played(Tagged, tag="played"):
    """Moves of a turn, which one undo takes back together."""

    seat: int
    moves: tuple[str, ...]
    by_bot: bool = False


class Undone(Tagged, tag="undone"):
    """The latest `Played` is taken back."""


class Answered(Tagged, tag="answered"):
    """A seat's answer in a call window: a call, `choose` or `pass`. It counts at the close."""

    seat: int
    move: str


class Claimed(Tagged, tag="claimed"):
    """A seat has won the call. The window stays open until it says where the card goes."""

    seat: int


@dataclass(frozen=True)
class Reply:
    """What the engine is told for one seat. `lost_race` marks a pass that nobody chose."""

    seat: int
    move: str
    by_bot: bool = False
    lost_race: bool = False


class WindowClosed(Tagged, tag="window_closed"):
    replies: tuple[Reply, ...]


class Readied(Tagged, tag="readied"):
    seat: int


class Hurried(Tagged, tag="hurried"):
    """The bots make no pauses until a person next plays."""


class TimedOut(Tagged, tag="timed_out"):
    """The seat to move ran out of time, so a bot ends its turn."""


class Unrated(Tagged, tag="unrated"):
    """A round counts for no rating: someone took a hint, or the expert had no time to think."""

    round: int
    why: Literal["hint", "busy"]


class StoodIn(Tagged, tag="stood_in"):
    seat: int
    on: bool


class SeatGiven(Tagged, tag="seat_given"):
    seat: int
    to: Seat


class Erased(Tagged, tag="erased"):
    """Someone erased their data, and the entries before this one were rewritten.

    There they now have this id, which is nobody's, and their seats have these names.
    """

    names: tuple[tuple[int, str], ...]
    visitor: str
    former: tuple[tuple[int, str], ...] = ()  # likewise, by place among the former holders


class HostTaken(Tagged, tag="host_taken"):
    """For as long as the host is away, unless it is `for_good`."""

    seat: int
    for_good: bool = False


class Requested(Tagged, tag="requested"):
    kind: RequestKind
    visitor: str
    seat: int
    name: str
    program: bool = False


class Asked(Tagged, tag="asked"):
    """All who have had a request put to them. Each is awaited from then on, present or not."""

    request: int
    visitors: tuple[str, ...]


class Lapsed(Tagged, tag="lapsed"):
    request: int


class Consented(Tagged, tag="consented"):
    request: int
    visitor: str


class Declined(Tagged, tag="declined"):
    request: int
    visitor: str


class Finished(Tagged, tag="finished"):
    """The table agreed to end the game on the totals so far."""


class Moved(Tagged, tag="moved"):
    """The table closes, and the game goes on on this scorepad, which this seat keeps."""

    scorepad: str
    seat: int


class Rematched(Tagged, tag="rematched"):
    table: str
    seat: int


class Reminded(Tagged, tag="reminded"):
    """A slow game's turn is nearing its limit."""


class StandingOrderSet(Tagged, tag="standing_order_set"):
    visitor: str
    on: bool


class SheetRead(Tagged, tag="sheet_read"):
    visitor: str
    round: int


class Said(Tagged, tag="said"):
    """`text` is emptied if its author erases their data."""

    visitor: str
    text: str


Event = (
    Opened
    | Seated
    | Renamed
    | Arranged
    | Banned
    | Configured
    | Shuffled
    | Dealt
    | Played
    | Undone
    | Answered
    | Claimed
    | WindowClosed
    | Readied
    | Hurried
    | TimedOut
    | Unrated
    | StoodIn
    | SeatGiven
    | Erased
    | HostTaken
    | Requested
    | Asked
    | Lapsed
    | Consented
    | Declined
    | Finished
    | Moved
    | Rematched
    | Reminded
    | StandingOrderSet
    | SheetRead
    | Said
)


@dataclass(frozen=True)
class Entry:
    """One version of the log: all that one command or one deadline brought about."""

    time: int
    events: tuple[Annotated[Event, Field(discriminator="type")], ...]


ENTRY = TypeAdapter(Entry)


def write_entry(entry: Entry) -> dict[str, Any]:
    stored: dict[str, Any] = ENTRY.dump_python(entry, mode="json")
    return stored


def read_entry(stored: dict[str, Any]) -> Entry:
    return ENTRY.validate_python(stored)
