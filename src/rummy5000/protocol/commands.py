"""What a client may send. docs/protocol.md says what each message means."""

import json
from typing import Annotated, Any, Literal, final

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from rummy5000.engine.rules import MAX_PLAYERS
from rummy5000.protocol.refusal import Refusal
from rummy5000.protocol.state import Calls, Speed
from rummy5000.words import Text, t

MAX_BYTES = 4096
MAX_ID = 40

SeatNumber = Annotated[int, Field(ge=0, lt=MAX_PLAYERS)]
MoveText = Annotated[str, Field(max_length=200)]


@final
class Heartbeat(BaseModel):
    type: Literal["ping", "pong"]


class Command(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True, extra="forbid")

    id: str = Field(min_length=1, max_length=MAX_ID)


class Move(Command):
    type: Literal["move"]
    at: int
    moves: tuple[MoveText, ...] = Field(min_length=1, max_length=60)


class Undo(Command):
    type: Literal["undo"]
    at: int


class Ask(Command):
    type: Literal["ask"]
    at: int
    cards: tuple[Annotated[str, Field(max_length=4)], ...] | None = Field(None, max_length=60)
    depth: int | None = Field(None, ge=1, le=200)


class Hint(Command):
    type: Literal["hint"]
    at: int


class AskPosition(Command):
    type: Literal["position"]
    at: int


class Call(Command):
    type: Literal["call"]
    window: int
    move: MoveText | None = None
    choose: bool = False
    seat: SeatNumber | None = None


class Pass(Command):
    type: Literal["pass"]
    window: int
    seat: SeatNumber | None = None


class ShowCards(Command):
    """With a null seat, it puts the cover back."""

    type: Literal["show_cards"]
    at: int
    seat: SeatNumber | None


class Cut(Command):
    type: Literal["cut"]
    window: int
    place: int


class Ready(Command):
    type: Literal["ready"]
    window: int


class Skip(Command):
    type: Literal["skip"]


class Rematch(Command):
    type: Literal["rematch"]


class Join(Command):
    type: Literal["join"]
    name: str
    seat: SeatNumber | None = None


class AddPerson(Command):
    type: Literal["add_person"]
    name: str


class Leave(Command):
    type: Literal["leave"]


class AddBot(Command):
    type: Literal["add_bot"]
    level: str


class Remove(Command):
    type: Literal["remove"]
    seat: SeatNumber
    name: str


class Arrange(Command):
    type: Literal["arrange"]
    order: tuple[SeatNumber, ...]


class Configure(Command):
    """Only the keys that were sent count, so the defaults here are never used."""

    type: Literal["configure"]
    calls: Calls = "race"
    call_seconds: int = Field(10, ge=3, le=60)
    turn_seconds: int | None = Field(None, ge=15, le=600)
    speed: Speed = "normal"
    hints: bool = True
    slow: bool = False
    turn_days: int | None = Field(None, ge=1, le=7)
    messages: bool = True
    first_dealer: SeatNumber | None = None
    preset: str | None = None
    rules: dict[str, Any] | None = None
    name: str = ""


class Deal(Command):
    type: Literal["deal"]


class RequestSeat(Command):
    type: Literal["request_seat"]
    seat: SeatNumber
    name: str = ""
    program: bool = False


class RequestFinish(Command):
    type: Literal["request_finish"]


class Vote(Command):
    type: Literal["vote"]
    request: int
    yes: bool


class StandIn(Command):
    type: Literal["stand_in"]
    seat: SeatNumber
    on: bool


class ActAsHost(Command):
    type: Literal["act_as_host"]


class StandingOrder(Command):
    type: Literal["standing_order"]
    on: bool


class ReadSheet(Command):
    type: Literal["read_sheet"]
    round: int


class Say(Command):
    type: Literal["say"]
    text: str


class Nudge(Command):
    type: Literal["nudge"]


class React(Command):
    type: Literal["react"]
    emoji: Literal["👍", "👏", "😂", "😮", "😢", "🎉"]


# The commands that change a table by way of its log alone.
Change = (
    Move
    | Undo
    | Call
    | Pass
    | Cut
    | Ready
    | Skip
    | Join
    | Leave
    | AddPerson
    | AddBot
    | Remove
    | Arrange
    | Configure
    | Deal
    | RequestSeat
    | RequestFinish
    | Vote
    | StandIn
    | ActAsHost
    | StandingOrder
    | ReadSheet
    | Say
)
Request = Change | Rematch | ShowCards | Ask | Hint | AskPosition | Nudge | React
Message = Request | Heartbeat

MESSAGE: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def read_message(data: bytes) -> Message:
    if len(data) > MAX_BYTES:
        raise Refusal("too_large", t("A message can have at most {most} bytes.", most=MAX_BYTES))
    try:
        return MESSAGE.validate_json(data)
    except ValidationError as error:
        raise Refusal("malformed", first_problem(error)) from None


def first_problem(error: ValidationError) -> Text:
    problem = error.errors(include_input=False)[0]
    if problem["type"].startswith("union_tag"):
        return t('The message needs a "type" that this server knows.')
    field = ".".join(str(step) for step in problem["loc"][1:])
    if not field:
        return t("The message must be one JSON object.")
    return t('The message\'s "{field}" is wrong: {fault}.', field=field[:40], fault=problem["msg"])


def id_in(data: bytes) -> str | None:
    """The id of a message that could not be read, if it has one, to address the refusal to."""
    try:
        return Command(id=json.loads(data)["id"]).id
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
