"""Calls of "Rummy!": the table runs the race, and then tells the engine how it came out."""

from rummy5000.engine.names import card_symbol
from rummy5000.engine.round import Round
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.table.decide import turns
from rummy5000.table.model import events
from rummy5000.table.model.events import Event, Reply
from rummy5000.table.model.setup import Lesson
from rummy5000.table.model.state import Moment, Play, Table, Window
from rummy5000.words import t

PASS = "pass"
# A call whose place is chosen only once it has won, so that choosing never loses the card.
CHOOSE = "choose"


def askable(table: Table) -> list[int]:
    return table.rules.callers(table.window.discarder, len(table.seats))


def unanswered(table: Table, *, bots: bool) -> list[int]:
    window = table.window
    if window.winner is not None or table.mode.standing_orders:
        return []
    return [
        seat
        for seat in askable(table)
        if table.seats[seat].played_by_bot == bots and window.answer_of(seat) is None
    ]


def awaited(table: Table) -> list[int]:
    """The people whose answer could still change who gets the card, or where it goes."""
    window = table.window
    if window.winner is not None:
        return [window.winner]
    waiting, nearer = unanswered(table, bots=False), []
    for seat in askable(table):
        if window.answer_of(seat) not in (None, PASS):
            break
        if seat in waiting:
            nearer.append(seat)
    return nearer


def first_in_line(table: Table) -> int | None:
    """The seat nearest the discarder's left that has not passed."""
    return next((seat for seat in askable(table) if table.window.answer_of(seat) != PASS), None)


def asks_in_turn(table: Table) -> bool:
    """A shared device is handed to a person only when everyone nearer has let the card go."""
    return table.has_shared_device and table.window.calls == "relaxed"


def on_shared_device(table: Table, seat: int | None) -> bool:
    return seat is not None and table.is_shared(table.seats[seat].visitor)


def racing_bots(table: Table) -> list[int]:
    """The bots that answer while people are still awaited."""
    bots = unanswered(table, bots=True)
    if asks_in_turn(table):
        return [seat for seat in bots if seat == first_in_line(table)]
    return bots if table.window.calls == "race" else []


def offered_to(play: Play, seat: int) -> Round:
    """A copy of the round in which the seats before this one have passed."""
    trial = play.round.copy()
    while trial.to_move != seat:
        trial.play(PASS)
    return trial


def require_window(table: Table, seat: int, named: int) -> Window:
    table.require_position(named, "call")
    window = table.window
    if seat not in askable(table):
        raise Refusal("not_allowed", t("You cannot call your own discard."))
    if window.answer_of(seat) is not None and seat != window.winner:
        raise Refusal("stale", t("You have already answered."))
    first = first_in_line(table)
    if asks_in_turn(table) and on_shared_device(table, seat) and first not in (None, seat):
        assert first is not None
        raise Refusal("not_your_turn", t("{name} is asked first.", name=table.name(first)))
    return window


def call(table: Table, visitor: str, command: commands.Call) -> list[Event]:
    seat = table.require_own(visitor, command.seat)
    winner = winner_of_call(table, command.window)
    if winner is not None and winner != seat:
        reason = t("{name} got that “Rummy!” before you.", name=table.name(winner))
        raise Refusal("too_late", reason)
    if winner is None and command.window != table.position:
        raise Refusal("too_late", t("Too late: that discard can no longer be called."))
    window, play = require_window(table, seat, command.window), table.dealt
    if not play.round.offered:
        card = card_symbol(window.card)
        reason = t("The {card} cannot be laid off on any meld, so it stays.", card=card)
        raise Refusal("wrong_call", reason)

    trial = offered_to(play, seat)
    trial.play(command.move or play.round.calls()[0])
    made = trial.moves[-1][1]
    if made.kind != "rummy":
        raise Refusal("malformed", t("That move is not a call."))

    back = [events.StoodIn(seat, on=False)] if table.seats[seat].stand_in else []
    chooses = command.choose and command.move is None and len(play.round.calls()) > 1
    if seat == window.winner:
        return [] if chooses else [*back, won_by(table, Reply(seat, str(made)))]
    if window.calls == "relaxed":
        return [*back, events.Answered(seat, CHOOSE if chooses else str(made))]
    return [*back, events.Claimed(seat) if chooses else won_by(table, Reply(seat, str(made)))]


def winner_of_call(table: Table, window: int) -> int | None:
    play = table.play
    if play and play.window and window == table.position:
        return play.window.winner
    return dict(play.calls_won).get(window) if play else None


def let_go(table: Table, visitor: str, command: commands.Pass) -> list[Event]:
    seat = table.require_own(visitor, command.seat)
    window = require_window(table, seat, command.window)
    if window.winner is not None:
        raise Refusal("stale", t("That card has already been called."))
    # Under Sharp eyes the pause never changes, so a pass is nothing to write down.
    return [] if window.calls == "sharp" else [events.Answered(seat, PASS)]


def bots_race(table: Table, moment: Moment) -> list[Event]:
    """The bots' time has come, while people may still be thinking."""
    passes: list[Event] = []
    for seat in racing_bots(table):
        move = bot_answer(table, seat, moment)
        if move != PASS:
            return [*passes, won_by(table, Reply(seat, move, by_bot=True))]
        passes.append(events.Answered(seat, PASS))
    return passes


def close(table: Table, moment: Moment) -> list[Event]:
    """The card goes to the nearest seat that wants it. Silence is a pass."""
    play, window = table.dealt, table.window
    if window.winner is not None:  # and took too long to choose
        return [won_by(table, Reply(window.winner, str(play.round.calls()[0])))]
    if asks_in_turn(table) and (silent := awaited(table)):
        # Time is up only for those who have had the question before them.
        first = first_in_line(table)
        asked = (seat for seat in silent if seat == first or not on_shared_device(table, seat))
        return [events.Answered(seat, PASS) for seat in asked]
    replies = []
    for seat in play.round.offered:
        by_bot = table.seats[seat].played_by_bot
        move = window.answer_of(seat) or (bot_answer(table, seat, moment) if by_bot else PASS)
        if not by_bot and window.answer_of(seat) is None and has_standing_order(table, seat):
            move, by_bot = standing_call(table, seat, moment), True
        if move == CHOOSE:
            return [events.Claimed(seat)]
        replies.append(Reply(seat, move, by_bot))
        if move != PASS:
            break
    return [events.WindowClosed(tuple(replies))]


def has_standing_order(table: Table, seat: int) -> bool:
    return table.mode.standing_orders and table.seats[seat].visitor not in table.no_standing_order


def standing_call(table: Table, seat: int, moment: Moment) -> str:
    """The order is to call, so a bot chooses only where the card goes."""
    move = bot_answer(table, seat, moment)
    return str(table.dealt.round.calls()[0]) if move == PASS else move


def won_by(table: Table, winner: Reply) -> events.WindowClosed:
    """A call's result as the engine must hear it: passes by the seats before the winner."""
    play, window = table.dealt, table.window
    offered, race = play.round.offered, window.calls != "relaxed"
    passes = (
        Reply(seat, PASS, table.seats[seat].played_by_bot, race and window.answer_of(seat) is None)
        for seat in offered[: offered.index(winner.seat)]
    )
    return events.WindowClosed((*passes, winner))


def bot_answer(table: Table, seat: int, moment: Moment) -> str:
    asked = offered_to(table.dealt, seat)
    if isinstance(table.setup.kind, Lesson) or turns.next_in_script(table) is not None:
        scripted = turns.scripted_moves(table, asked)
        return scripted[0] if scripted else PASS
    # Never a search: the time that one took would show that the card fits.
    level = turns.level_of(table, seat, moment.rng)
    return turns.quick_move(level, asked.view(seat), moment.rng.getrandbits(32))
