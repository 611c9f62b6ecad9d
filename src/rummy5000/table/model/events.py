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


@dataclass(frozen=True)
class Opened:
    """`rated` is false in a log from before hints were recorded."""

    owner: str
    setup: StoredSetup
    rated: bool = False
    type: Literal["opened"] = "opened"


@dataclass(frozen=True)
class Seated:
    seat: Seat
    type: Literal["seated"] = "seated"


@dataclass(frozen=True)
class Renamed:
    seat: int
    name: str
    type: Literal["renamed"] = "renamed"


@dataclass(frozen=True)
class Arranged:
    """The lobby's seats in a new order. Any that is left out has gone."""

    order: tuple[int, ...]
    type: Literal["arranged"] = "arranged"


@dataclass(frozen=True)
class Banned:
    visitor: str
    type: Literal["banned"] = "banned"


@dataclass(frozen=True)
class Configured:
    settings: Settings
    rules: StoredRules
    first_dealer: int | None
    rules_name: str = ""
    type: Literal["configured"] = "configured"


@dataclass(frozen=True)
class Shuffled:
    """The next round's deck, before the cut. One that was given has no salt, and is not cut."""

    dealer: int
    deck: tuple[str, ...]
    salt: str | None
    type: Literal["shuffled"] = "shuffled"


@dataclass(frozen=True)
class Dealt:
    """`by_server` is None in a log from before it was recorded."""

    cut: int
    by_server: bool | None = None
    type: Literal["dealt"] = "dealt"


@dataclass(frozen=True)
class Played:
    """Moves of a turn, which one undo takes back together."""

    seat: int
    moves: tuple[str, ...]
    by_bot: bool = False
    type: Literal["played"] = "played"


@dataclass(frozen=True)
class Undone:
    type: Literal["undone"] = "undone"


@dataclass(frozen=True)
class Answered:
    """A seat's answer in a call window: a call, `choose` or `pass`. It counts at the close."""

    seat: int
    move: str
    type: Literal["answered"] = "answered"


@dataclass(frozen=True)
class Claimed:
    """A seat has won the call. The window stays open until it says where the card goes."""

    seat: int
    type: Literal["claimed"] = "claimed"


@dataclass(frozen=True)
class Reply:
    """What the engine is told for one seat. `lost_race` marks a pass that nobody chose."""

    seat: int
    move: str
    by_bot: bool = False
    lost_race: bool = False


@dataclass(frozen=True)
class WindowClosed:
    replies: tuple[Reply, ...]
    type: Literal["window_closed"] = "window_closed"


@dataclass(frozen=True)
class Readied:
    seat: int
    type: Literal["readied"] = "readied"


@dataclass(frozen=True)
class Hurried:
    type: Literal["hurried"] = "hurried"


@dataclass(frozen=True)
class TimedOut:
    type: Literal["timed_out"] = "timed_out"


@dataclass(frozen=True)
class Unrated:
    """A round counts for no rating: someone took a hint, or the expert had no time to think."""

    round: int
    why: Literal["hint", "busy"]
    type: Literal["unrated"] = "unrated"


@dataclass(frozen=True)
class StoodIn:
    seat: int
    on: bool
    type: Literal["stood_in"] = "stood_in"


@dataclass(frozen=True)
class SeatGiven:
    seat: int
    to: Seat
    type: Literal["seat_given"] = "seat_given"


@dataclass(frozen=True)
class Erased:
    """Someone erased their data, and the entries before this one were rewritten.

    There they now have this id, which is nobody's, and their seats have these names.
    """

    names: tuple[tuple[int, str], ...]
    visitor: str
    former: tuple[tuple[int, str], ...] = ()  # likewise, by place among the former holders
    type: Literal["erased"] = "erased"


@dataclass(frozen=True)
class HostTaken:
    """For as long as the host is away, unless it is `for_good`."""

    seat: int
    for_good: bool = False
    type: Literal["host_taken"] = "host_taken"


@dataclass(frozen=True)
class Requested:
    kind: RequestKind
    visitor: str
    seat: int
    name: str
    program: bool = False
    type: Literal["requested"] = "requested"


@dataclass(frozen=True)
class Asked:
    """All who have had a request put to them. Each is awaited from then on, present or not."""

    request: int
    visitors: tuple[str, ...]
    type: Literal["asked"] = "asked"


@dataclass(frozen=True)
class Lapsed:
    request: int
    type: Literal["lapsed"] = "lapsed"


@dataclass(frozen=True)
class Consented:
    request: int
    visitor: str
    type: Literal["consented"] = "consented"


@dataclass(frozen=True)
class Declined:
    request: int
    visitor: str
    type: Literal["declined"] = "declined"


@dataclass(frozen=True)
class Finished:
    """The table agreed to end the game on the totals so far."""

    type: Literal["finished"] = "finished"


@dataclass(frozen=True)
class Moved:
    """The table closes, and the game goes on on this scorepad, which this seat keeps."""

    scorepad: str
    seat: int
    type: Literal["moved"] = "moved"


@dataclass(frozen=True)
class Rematched:
    table: str
    seat: int
    type: Literal["rematched"] = "rematched"


@dataclass(frozen=True)
class Reminded:
    """A slow game's turn is nearing its limit."""

    type: Literal["reminded"] = "reminded"


@dataclass(frozen=True)
class StandingOrderSet:
    visitor: str
    on: bool
    type: Literal["standing_order_set"] = "standing_order_set"


@dataclass(frozen=True)
class SheetRead:
    visitor: str
    round: int
    type: Literal["sheet_read"] = "sheet_read"


@dataclass(frozen=True)
class Said:
    """`text` is emptied if its author erases their data."""

    visitor: str
    text: str
    type: Literal["said"] = "said"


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
