"""A table at one version of its log. Nothing here is ever changed in place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from rummy5000.engine.outcome import winner_of
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.protocol.refusal import Refusal
from rummy5000.protocol.state import Calls, Phase, RequestKind
from rummy5000.table.model.mode import SLOW, Mode
from rummy5000.table.model.names import shown_name
from rummy5000.table.model.setup import Seat, Settings, StoredRules, StoredSetup
from rummy5000.words import Text, t

# The limit on a table's log. A round takes about seventy entries.
MOST_ENTRIES = 100_000
# In milliseconds: how far the clocks of two servers may differ.
CLOCK_SLACK = 10_000


@dataclass(frozen=True, slots=True)
class Happening:
    """A line of the log that players read. `own_text` and `own_cards` are for `seat` alone."""

    kind: str
    text: Text
    seat: int | None = None
    own_text: Text | None = None
    cards: tuple[str, ...] = ()
    own_cards: tuple[str, ...] = ()
    meld: int | None = None
    beat: tuple[int, ...] = ()

    def told_to(self, seat: int | None) -> Text:
        return self.own_text if self.own_text and seat == self.seat else self.text


@dataclass(frozen=True, slots=True)
class Shuffle:
    """A round's deck before the cut. A deck that was given has no salt and no hash."""

    number: int
    dealer: int
    deck: tuple[str, ...]
    salt: str | None
    hash: str | None


@dataclass(frozen=True, slots=True)
class Window:
    """The time after a discard in which it may be called."""

    calls: Calls
    card: str
    discarder: int
    answers: tuple[tuple[int, str], ...] = ()
    winner: int | None = None  # who has claimed the card, and has yet to place it

    def answer_of(self, seat: int | None) -> str | None:
        return next((move for answered, move in self.answers if answered == seat), None)


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The round as it was before a command that can be undone, and that command's first move."""

    round: Round
    move: str


@dataclass(frozen=True, slots=True)
class Play:
    """The round on the table. `round` knows every card, and `seen` is what a watcher knows."""

    round: Round
    seen: View
    cut: int
    turn_began: int
    window: Window | None = None
    checkpoints: tuple[Checkpoint, ...] = ()
    timed_out: bool = False
    # Each window that ended in a call, and who won it: the word for a call that comes late.
    calls_won: tuple[tuple[int, int], ...] = ()
    reminded_at: int | None = None


@dataclass(frozen=True, slots=True)
class Request:
    """A question before the table, named by the version at which it was asked."""

    id: int
    kind: RequestKind
    visitor: str
    seat: int
    name: str
    time: int
    # How many rounds had been scored then.
    rounds: int
    asked: frozenset[str]
    consents: frozenset[str] = frozenset()
    program: bool = False


@dataclass(frozen=True, slots=True)
class Former:
    """Whoever held a seat until it changed hands, when `rounds` rounds had been scored."""

    seat: int
    rounds: int
    holder: Seat


@dataclass(frozen=True, slots=True)
class TableMessage:
    """Named by the version at which it was sent."""

    id: int
    time: int
    visitor: str
    name: str
    text: str


@dataclass(frozen=True, slots=True)
class Moment:
    """All that a decision needs besides the table.

    `awake_since` is when this server last saw a player come to an empty table. No wait is counted
    from before then, so nobody is timed out by a restart or a week away.
    """

    now: int
    present: frozenset[str]
    rng: Random
    awake_since: int = 0
    pace: float = 1.0
    # When no server was running, the earliest first.
    outages: Sequence[tuple[int, int]] = ()

    def counted_from(self, since: int) -> int:
        """When a wait began. A time still to come was read from a clock that was then set back."""
        return self.awake_since if since > self.now + CLOCK_SLACK else max(since, self.awake_since)

    def plus_uptime(self, since: int, ms: int) -> int:
        """When this much time will have passed, not counting outages."""
        ends = since + ms
        for began, ended in self.outages:
            if began < ends and ended > since:
                ends += ended - max(began, since)
        return ends


@dataclass(frozen=True)
class Table:
    owner: str
    setup: StoredSetup
    seats: tuple[Seat, ...]
    rules: StoredRules
    settings: Settings
    first_dealer: int | None
    rules_name: str = ""
    version: int = 0
    # The version and time at which cards last moved. A move or a window is named by the position.
    position: int = 0
    moved_at: int = 0
    # The time of the latest entry of any kind.
    changed_at: int = 0
    cut_by_server: bool = False
    acting_host: str | None = None
    banned: frozenset[str] = frozenset()
    requests: tuple[Request, ...] = ()
    start: tuple[int, ...] = ()
    scores: tuple[tuple[int, ...], ...] = ()
    totals: tuple[int, ...] = ()
    former: tuple[Former, ...] = ()
    shuffle: Shuffle | None = None
    play: Play | None = None
    ready: frozenset[int] = frozenset()
    hurried: bool = False
    bot_moves: int = 0
    # Whether its rounds can count for a rating, and those that do not, each with a reason.
    rated: bool = False
    unrated: tuple[tuple[int, str], ...] = ()
    over: bool = False
    agreed: bool = False
    rematch: str | None = None
    # Where the game went on, and the seat of whoever keeps its score.
    scorepad: str | None = None
    scorer: int = 0
    # The ids that stand for people who have erased their data.
    erased: frozenset[str] = frozenset()
    # For each seat that was taken back from another browser, the old id and the new.
    reclaimed: tuple[tuple[str, str], ...] = ()
    messages: tuple[TableMessage, ...] = ()
    # For slow games: who does not want "Rummy!" called for them, and each visitor's unread rounds.
    no_standing_order: frozenset[str] = frozenset()
    unread_sheets: tuple[tuple[str, int], ...] = ()
    # The latest happenings, and how many there have ever been.
    feed: tuple[Happening, ...] = ()
    happenings: int = 0

    @cached_property
    def mode(self) -> Mode:
        return SLOW if self.settings.slow else self.setup.mode

    @cached_property
    def phase(self) -> Phase:
        if self.over:
            return "over"
        if self.shuffle is None:
            return "lobby"
        if self.play is None:
            return "cut"
        if self.play.window:
            return "call"
        return "result" if self.play.seen.over else "play"

    @cached_property
    def turn(self) -> int | None:
        """The seat to move. A call window hides it, or Sharp eyes would give a chance away."""
        return self.play.seen.to_move if self.play and self.phase == "play" else None

    # These four are for code that knows the phase, and so knows that there is one.

    @property
    def shuffled(self) -> Shuffle:
        assert self.shuffle is not None
        return self.shuffle

    @property
    def dealt(self) -> Play:
        assert self.play is not None
        return self.play

    @property
    def window(self) -> Window:
        assert self.dealt.window is not None
        return self.dealt.window

    @property
    def mover(self) -> int:
        assert self.turn is not None
        return self.turn

    @property
    def cutter(self) -> int | None:
        if self.shuffle is None or self.shuffle.salt is None:
            return None
        return (self.shuffle.dealer - 1) % len(self.seats)

    @property
    def winner(self) -> int | None:
        if not self.over or self.scorepad:
            return None
        return winner_of(self.totals, self.rules, len(self.scores), self.agreed)

    @cached_property
    def visitors(self) -> frozenset[str]:
        return frozenset(seat.visitor for seat in self.seats if seat.visitor)

    @property
    def reachable(self) -> frozenset[str]:
        """The visitors who can still come to the table."""
        return self.visitors - self.erased

    @cached_property
    def people(self) -> tuple[int, ...]:
        """The seats that a person plays, rather than a bot or a stand-in."""
        return tuple(number for number, seat in enumerate(self.seats) if not seat.played_by_bot)

    @cached_property
    def devices(self) -> int:
        """How many devices those people play on."""
        return len({self.seats[seat].visitor for seat in self.people})

    @cached_property
    def has_shared_device(self) -> bool:
        return any(seat.companion for seat in self.seats)

    @property
    def calls(self) -> Calls:
        """People who take turns to hold a device cannot race, so everyone is asked instead."""
        chosen = "relaxed" if self.mode.standing_orders else self.settings.calls
        return "relaxed" if chosen == "race" and self.has_shared_device else chosen

    @property
    def is_full(self) -> bool:
        return self.version >= MOST_ENTRIES

    @property
    def has_had_its_turn(self) -> bool:
        """Whether a table that has only one turn has come to the end of it."""
        if not (self.mode.one_turn and self.play):
            return False
        turn = self.play.seen.history[len(self.setup.lead_up) :]
        return bool(turn) and self.play.seen.to_move != turn[0].seat

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    def name(self, seat: int) -> Text:
        return shown_name(self.seats[seat].name)

    def seat_of(self, visitor: str) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.visitor == visitor and not seat.companion:
                return number
        return None

    def seats_of(self, visitor: str | None) -> list[int]:
        """The visitor's own seat, and those of their companions."""
        return [n for n, seat in enumerate(self.seats) if visitor and seat.visitor == visitor]

    def is_shared(self, visitor: str | None) -> bool:
        return self.has_shared_device and len(self.seats_of(visitor)) > 1

    def admits(self, visitor: str) -> bool:
        return visitor in self.visitors or (self.setup.with_friends and visitor not in self.banned)

    def bot_has_turn(self) -> bool:
        if self.play is None or self.turn is None:
            return False
        return self.seats[self.turn].played_by_bot or self.play.timed_out

    @property
    def awaited_turn(self) -> int | None:
        """The seat to move, if a person is to play it."""
        return None if self.bot_has_turn() else self.turn

    def unread_by(self, visitor: str) -> list[int]:
        return [number for reader, number in self.unread_sheets if reader == visitor]

    def attended(self, moment: Moment) -> Moment:
        """Where seats are kept, everyone counts as always present."""
        if not self.mode.keeps_seats:
            return moment
        asking = (request.visitor for request in self.requests)
        return replace(moment, present=moment.present.union(self.visitors, asking), awake_since=0)

    def is_away(self, seat: int, moment: Moment) -> bool:
        visitor = self.seats[seat].visitor
        return visitor is not None and visitor not in moment.present

    def is_playing(self, visitor: str, moment: Moment) -> bool:
        """Here, and playing their own cards."""
        return visitor in moment.present and self.seat_of(visitor) in self.people

    def host(self, moment: Moment) -> str:
        """Whoever acts as host does so only while the owner is away or on a break."""
        if self.acting_host and not self.is_playing(self.owner, moment):
            return self.acting_host
        return self.owner

    def require_seat(self, visitor: str) -> int:
        seat = self.seat_of(visitor)
        if seat is None:
            raise Refusal("not_seated", t("You are watching. Only a player can do that."))
        return seat

    def require_own(self, visitor: str, named: int | None) -> int:
        """The seat that a command is for, which a shared device must name."""
        own = self.require_seat(visitor)
        if named is None and self.is_shared(visitor):
            raise Refusal("malformed", t('This device holds several seats, so name the "seat".'))
        if named is not None and named not in self.seats_of(visitor):
            raise Refusal("not_allowed", t("That seat is not played on this device."))
        return own if named is None else named

    def require_host(self, visitor: str, moment: Moment) -> None:
        if visitor != self.host(moment):
            raise Refusal("not_host", t("Only the host can do that."))

    def require_lobby(self) -> None:
        if self.phase != "lobby":
            raise Refusal("not_now", t("That can be done only before the first deal."))

    def require_game(self) -> None:
        if self.mode.one_round:
            raise Refusal(
                "not_allowed", t("This is only practice, so there is just the one round.")
            )

    def require_seats_can_go(self) -> None:
        if self.mode.keeps_seats:
            reason = t("In a slow game a player keeps their seat, even while they are offline.")
            raise Refusal("not_allowed", reason)

    def require_unfinished(self) -> None:
        if self.over:
            raise Refusal("not_now", t("The game is over."))

    def require_position(self, position: int, phase: Phase) -> None:
        if position != self.position:
            raise Refusal("stale", t("The table has moved on since then."))
        if self.phase != phase:
            self.require_unfinished()
            raise Refusal("not_now", t("That cannot be done just now."))

    def require_occupant(self, seat: int) -> Seat:
        if seat >= len(self.seats):
            raise Refusal("malformed", t("Nobody sits there."))
        return self.seats[seat]
