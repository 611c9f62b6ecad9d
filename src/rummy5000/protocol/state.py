"""The state of a table as one reader is sent it. Seats count from 0, and melds from 1."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, NotRequired

from pydantic import GetPydanticSchema
from typing_extensions import TypedDict

from rummy5000.words import Text

# A message until it is sent, and then a string in the reader's language.
Words = Annotated[Text, GetPydanticSchema(lambda _, schema_of: schema_of(str))]
Calls = Literal["race", "relaxed", "sharp"]
Speed = Literal["slow", "normal", "fast"]
Phase = Literal["lobby", "cut", "play", "call", "result", "over"]
Step = Literal["pickup", "play", "discard"]
MeldKind = Literal["set", "run"]
RunEnd = Literal["low", "high"]
Goal = Literal["go_out", "most_points"]
RequestKind = Literal["take_seat", "reclaim", "finish", "move", "host"]


class Table(TypedDict):
    id: str
    code: str | None
    friends: bool
    lesson: str | None
    practice: str | None
    """When a position is being tried, the page to go back to."""
    first_scores: Sequence[int] | None
    """When a round is being tried again, its scores in the game."""
    daily: str | None
    """The date of a daily deal."""
    first_dealer: int | None
    """Null leaves it to chance."""
    rematch: str | None
    """The next table's id, once someone has asked for one."""


class Settings(TypedDict):
    calls: Calls
    call_seconds: int
    turn_seconds: int | None
    speed: Speed
    hints: bool
    slow: bool
    """The game goes on with nobody there, and `turn_days` replaces the timers and `calls`."""
    turn_days: int | None
    messages: bool


class HouseRules(TypedDict):
    """Those that differ from standard: as keys in `changes`, and as sentences in `words`."""

    preset: str | None
    name: str
    """The family's own name for them, or empty."""
    title: Words
    target: int
    changes: dict[str, Any]
    words: Sequence[Words]
    link: str


# "pass" cannot be written in a class's body.
MayPass = TypedDict("MayPass", {"pass": bool})


class You(MayPass):
    seat: int | None
    """Null for a watcher. On a shared device, whoever plays now or next."""
    seats: Sequence[int]
    """All that this device holds."""
    host: bool
    may_host: bool
    """The host is away or on a break, and you may send `act_as_host`."""
    turn: bool
    draw: bool
    takes: Sequence[int]
    """The depths of the pile that you may take."""
    playable: Sequence[str]
    """The cards in your hand that some meld, lay-off or steal could put down now."""
    undo: Words | None
    """What Undo would do."""
    skip: bool
    """Bots are playing, and `skip` would hurry them."""
    nudge: int | None
    """The seat that you may nudge."""
    banned: str | None
    """The card that you may not discard this turn."""
    since: int
    """Events with a greater `n` have happened since your last turn."""
    standing_order: bool
    """In a slow game, "Rummy!" is called for you."""
    unread: Sequence[int]
    """The rounds whose score sheets wait for you."""


class Seat(TypedDict):
    name: Words
    unnamed: bool
    """They gave no name, so `name` is a default one."""
    program: bool
    """A visitor's own bot plays the seat."""
    bot: str | None
    shares_with: int | None
    """The seat on whose device this person plays."""
    host: bool
    owner: bool
    """The table is theirs, even while another acts as host. They cannot be removed."""
    away: bool
    stand_in: bool
    ready: bool


class Upcard(TypedDict):
    """`count` more cards were dealt face down."""

    card: str
    count: int


class Deal(TypedDict):
    dealer: int
    wild_ranks: Sequence[str]
    """A joker is always wild as well."""
    upcards: Sequence[Upcard]
    extra_card: str | None
    """The dealer's card that sets the wild rank, under that house rule."""


class Round(Deal):
    """What is fixed for the round. `hash`, `cut` and `cutter` are null for a given deck."""

    number: int
    hash: str | None
    cut: int | None
    cutter: int | None


class Position(TypedDict):
    """What changes with each move. `cards` and `points` are by seat."""

    turn: int | None
    """Null in a call window, and once the round is over."""
    step: Step | None
    stock: int
    stock_low: bool
    pile: Sequence[str]
    """Bottom first."""
    cards: Sequence[int]
    points: Sequence[int]
    floating: Sequence[int]
    went_out: int | None
    last_turns: Sequence[int]
    """Once a seat has gone out, those still to play, in order."""
    debts: Sequence[str]
    """What the seat to move must put on the table."""
    stalled: bool
    """Under rule 24, a lone top card must be melded."""


# Only a wild has `as`: the card that it stands for, or the rank in a set.
TableCard = TypedDict(
    "TableCard", {"card": str, "owner": int, "points": int, "as": NotRequired[str]}
)


class Meld(TypedDict):
    number: int
    kind: MeldKind
    cards: Sequence[TableCard]


class Countdown(TypedDict):
    """A wait of `ms` in all. Both are null if there is no limit."""

    ends: int | None
    ms: int | None


class Clock(TypedDict):
    """The turn timer."""

    ends: int
    ms: int


class Cut(Countdown):
    window: int
    number: int
    dealer: int
    seat: int
    yours: bool
    cards: int
    hash: str


class CallOption(TypedDict):
    """`picture` is the meld afterwards."""

    move: str
    meld: int
    end: RunEnd | None
    picture: Meld
    thieves: Sequence[str] | None
    """The cards that could steal it there. Null unless it is wild."""


class Call(Countdown):
    window: int
    card: str
    discarder: int
    may_call: bool
    may_pass: bool
    said: Literal["call", "pass"] | None
    options: Sequence[CallOption]
    """Under Sharp eyes, empty for all but the winner."""
    winner: int | None
    """The seat that has won the card, and is choosing its place."""


class Cover(TypedDict):
    """What a shared device shows in place of a hand."""

    seat: int | None
    """Who may send `show_cards`. Null while the table waits for nobody at this device."""
    callers: Sequence[int]
    """Under Sharp eyes, the seats at this device that may call the discard."""


class ScoredCard(TypedDict):
    card: str
    points: int


class SeatResult(TypedDict):
    """score = table_points + bonus − penalty"""

    table: Sequence[ScoredCard]
    table_points: int
    hand: Sequence[ScoredCard]
    hand_points: int
    bonus: int
    penalty: int
    score: int
    total: int


class Proof(TypedDict):
    hash: str
    salt: str
    deck: Sequence[str]
    cut: int
    cutter: int
    by_server: bool
    """The server cut in the cutter's place."""


class Scores(TypedDict):
    window: int
    number: int
    went_out: int | None
    seats: Sequence[SeatResult]
    proof: Proof | None


class Result(Scores):
    text: Words


class End(TypedDict):
    """`winner` is null for an agreed tie, and for a game that has moved to a `scorepad`."""

    winner: int | None
    agreed: bool
    text: Words
    scorepad: str | None


class Carried(TypedDict):
    name: str
    total: int


class Sheet(TypedDict):
    """`carried` are the totals that the table was made with, and `start` the same by seat."""

    start: Sequence[int]
    rounds: Sequence[Sequence[int]]
    totals: Sequence[int]
    carried: Sequence[Carried]
    earlier: str | None
    """A link to the scorepad on which the game began."""


class Request(TypedDict):
    """A question before the table."""

    id: int
    kind: RequestKind
    seat: int
    text: Words
    mine: bool
    """You asked, and voting no withdraws it."""
    vote: bool
    """Your vote is awaited."""
    awaited: Sequence[int]
    """The seats that have yet to agree."""


class Waiting(TypedDict):
    """The people whom the table waits for. From `ends`, anyone seated may give one a stand-in."""

    seats: Sequence[int]
    ends: int


class TableMessage(TypedDict):
    """`n` rises through the game. `seat` is null if its author has left."""

    n: int
    time: int
    seat: int | None
    name: Words
    text: str


class Pointers(TypedDict):
    """Where to look for the next step: in the hand, at melds, in the pile, at the stock."""

    cards: Sequence[str]
    melds: Sequence[int]
    depth: int | None
    stock: bool


class CaptionPage(TypedDict):
    why: Words
    how: Words


class Caption(TypedDict):
    """What a lesson says now, as docs/lessons.md describes it."""

    title: Words
    number: int
    lessons: int
    done: int
    tasks: int
    pages: Sequence[CaptionPage]
    point: Pointers | None
    next: str | None


class PuzzleStep(TypedDict):
    text: Words
    moves: Sequence[str]
    point: Pointers


class Verdict(TypedDict):
    solved: bool
    text: Words
    slip: Words | None
    """Where a wrong turn went wrong."""
    best: Sequence[Words]
    """After a wrong turn, the steps of a best one."""
    analysis: str
    """The address of the position on the analysis board."""
    themes: Sequence[Words]


class PuzzleCard(TypedDict):
    """What a puzzle says now, as docs/puzzles.md describes it."""

    id: str
    goal: Goal
    task: Words
    rating: int
    link: str | None
    """Null for a puzzle from the player's own game."""
    added: int
    """To your side of the table, so far."""
    shown: bool
    """The player asked to be led through the answer."""
    step: PuzzleStep | None
    """The answer's next step, while it is shown and followed."""
    verdict: Verdict | None
    """Once the turn has ended."""


class Public(TypedDict):
    """The keys that are the same for everyone."""

    table: Table
    settings: Settings
    rules: HouseRules
    phase: Phase
    at: int
    """The position. It changes whenever cards move."""
    seats: Sequence[Seat]
    watchers: int
    round: Round | None
    """Null in the lobby and during the cut, as `board` is."""
    board: Position | None
    melds: Sequence[Meld]
    sheet: Sheet
    clock: Clock | None
    turn_ends: int | None
    """In a slow game with a limit, when a bot will take this turn."""
    waiting: Waiting | None
    trouble: Words | None
    """Why the table cannot go on just now. It tries again by itself."""


class Seen(Public):
    """With the keys that depend on who reads them."""

    prompt: Words
    you: You
    groups: Sequence[Sequence[str]]
    """The sets and runs in `hand` that need no wild. No card is in two."""
    hand: Sequence[str] | None
    """In no useful order. Null for a watcher, under a cover, or when nothing is dealt."""
    cover: Cover | None
    cut: Cut | None
    call: Call | None
    result: Result | None
    """It stays through `over`, unless the table agreed to finish mid-round."""
    end: End | None
    requests: Sequence[Request]
    messages: Sequence[TableMessage]
    """The latest, oldest first. A watcher gets none."""
    lesson: Caption | None
    puzzle: NotRequired[PuzzleCard]
    """Only at a puzzle's table."""
    legal: NotRequired[Sequence[str]]
    """With `?legal=1`, your legal moves."""


class State(Seen):
    """`cut`, `call`, `result` and `end` are null outside their phases."""

    recap: Sequence[Words]
    """Where the game stands, for someone coming back. Only a full state brings it."""
