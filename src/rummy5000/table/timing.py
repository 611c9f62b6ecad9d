"""What a table does by itself, and when.

A deadline is worked out from the table, so it needs no timer that could be lost. Every server that
has someone at the table sees the same one, and the first to append its events has fired it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from rummy5000.table.decide import calls, consent, dealing
from rummy5000.table.model import events
from rummy5000.table.model.events import Event
from rummy5000.table.model.state import Moment, Request, Table

# All in milliseconds. A bot that picks up and discards takes a second and a half.
BOT_PICKUP = 800
BOT_PLAY = 700
SPEEDS = {"slow": 1.7, "normal": 1.0, "fast": 0.4}
WATCH_DEAL = 2200
# A stand-in holds back this long for a player who is there, and may move for themselves.
FIRST_REFUSAL = 2500
RACE = 6000
BOT_RACE_LEAST, BOT_RACE_MOST = 2000, 4000
SHARP_PAUSE = 3000
# Added where a device must first be handed over, or laid where all can reach it.
HAND_OVER, LAY_DOWN = 10_000, 2000
CHOOSING = 15_000
CUT = 20_000
# After a restart everyone looks absent until they reconnect, so absence counts only after this.
RECONNECT = 5000
# A slow game's limit is in people's days, which a server's pace does not scale.
DAY = 24 * 3_600_000

# What a deadline does when it comes. A bot's turn must first be thought out, by the session.
Task = Callable[[Table, Moment], list[Event]] | Literal["bot_turn"]


@dataclass(frozen=True, slots=True)
class Deadline:
    """`ms` is the whole length of the wait, for a countdown."""

    task: Task
    ends: int
    ms: int


def next_deadline(table: Table, moment: Moment) -> Deadline | None:
    """A live table with none of its players present waits for them."""
    moment = table.attended(moment)
    if table.over or not table.visitors & moment.present:
        return None
    play = None if table.is_full or table.has_had_its_turn else phase_deadline(table, moment)
    if not table.requests and table.visitors <= moment.present:
        return play
    due = [play, *request_deadlines(table, moment)]
    if cover_for_programs(table, moment):
        due.append(after(cover_for_programs, 0, RECONNECT, moment))
    return min(filter(None, due), key=lambda deadline: deadline.ends, default=None)


def cover_for_programs(table: Table, moment: Moment) -> list[Event]:
    """Nobody need be asked before a stand-in covers for a bot whose line has dropped."""
    return [
        events.StoodIn(number, on=True)
        for number, seat in enumerate(table.seats)
        if seat.program and not seat.stand_in and table.is_away(number, moment)
    ]


def after(task: Task, since: int, ms: float, moment: Moment) -> Deadline:
    wait = round(ms * moment.pace)
    return Deadline(task, moment.counted_from(since) + wait, wait)


def once_absence_is_sure(task: Task, table: Table, moment: Moment) -> Deadline:
    return after(task, 0, 0 if table.visitors <= moment.present else RECONNECT, moment)


def request_deadlines(table: Table, moment: Moment) -> Iterator[Deadline]:
    if consent.ask_newcomers(table, moment):
        yield Deadline(consent.ask_newcomers, 0, 0)
    for request in table.requests:
        yield lapse(table, request, moment)
        if consent.is_granted(table, request, moment):
            yield once_absence_is_sure(consent.grant, table, moment)


def lapse(table: Table, request: Request, moment: Moment) -> Deadline:
    if consent.is_abandoned(request, moment):
        return after(lapse_first, 0, RECONNECT, moment)
    return Deadline(
        lapse_first, consent.lapses_at(table, request, moment), table.mode.time_to_answer
    )


def phase_deadline(table: Table, moment: Moment) -> Deadline | None:
    match table.phase:
        case "play" if table.bot_has_turn():
            return bot_turn(table, moment)
        case "play":
            return turn_timer(table, moment) or slow_turn(table, moment)
        case "call":
            return window_deadline(table, moment)
        case "cut":
            return cut_deadline(table, moment)
        case "result" if table.mode.deals_itself:
            return after(dealing.next_round, table.moved_at, 0, moment)
        case "result" if table.ready:
            return next_round_deadline(table, moment)
        case _:
            return None


def bot_pause(table: Table, ms: int) -> float:
    return 0 if table.hurried else ms * SPEEDS[table.settings.speed]


def bot_turn(table: Table, moment: Moment) -> Deadline:
    seen = table.dealt.seen
    ms = BOT_PICKUP if seen.phase == "pickup" else BOT_PLAY
    if not seen.history:
        ms += WATCH_DEAL
    player = table.seats[table.mover]
    if seen.phase == "pickup" and player.stand_in and player.visitor in moment.present:
        ms += FIRST_REFUSAL
    return after("bot_turn", table.moved_at, bot_pause(table, ms), moment)


def turn_timer(table: Table, moment: Moment) -> Deadline | None:
    seconds, _ = table.settings.turn_limit
    if seconds is None or table.play is None or table.phase != "play" or table.bot_has_turn():
        return None
    return after(time_out, table.play.turn_began, seconds * 1000, moment)


def slow_turn_ends(table: Table, moment: Moment) -> int | None:
    """Time in which no server ran does not count. A late reminder still leaves a quarter."""
    (_, days), play = table.settings.turn_limit, table.play
    if days is None or play is None or table.awaited_turn is None:
        return None
    ends = moment.plus_uptime(play.turn_began, days * DAY)
    return max(
        ends, moment.plus_uptime(play.reminded_at, days * DAY // 4) if play.reminded_at else 0
    )


def slow_turn(table: Table, moment: Moment) -> Deadline | None:
    ends, days = slow_turn_ends(table, moment), table.settings.turn_days
    if ends is None or days is None or table.play is None:
        return None
    if table.play.reminded_at is None:
        return Deadline(remind, ends - days * DAY // 4, days * DAY)
    return Deadline(time_out, ends, days * DAY)


def cut_deadline(table: Table, moment: Moment) -> Deadline:
    assert table.cutter is not None
    if table.seats[table.cutter].played_by_bot or table.mode.deals_itself:
        return after(dealing.cut_for_player, table.moved_at, 0, moment)
    if table.is_away(table.cutter, moment):
        return once_absence_is_sure(dealing.cut_for_player, table, moment)
    return after(dealing.cut_for_player, table.moved_at, CUT, moment)


def next_round_deadline(table: Table, moment: Moment) -> Deadline | None:
    """Someone who has walked off with the page open holds up a timed table for one turn's time."""
    if not dealing.not_ready(table, moment):
        return once_absence_is_sure(dealing.next_round, table, moment)
    seconds = table.settings.turn_seconds
    return (
        None
        if seconds is None
        else after(dealing.next_round, table.moved_at, seconds * 1000, moment)
    )


def window_limit(table: Table, moment: Moment) -> Deadline | None:
    """The latest that the window closes, which is the time that players are shown."""
    window = table.window
    if table.mode.standing_orders or (window.calls == "relaxed" and table.devices <= 1):
        return None
    if window.winner is not None:
        ms = CHOOSING + HAND_OVER * calls.on_shared_device(table, window.winner)
    elif window.calls == "relaxed":
        ms = table.settings.call_seconds * 1000
        ms += HAND_OVER * calls.on_shared_device(table, calls.first_in_line(table))
    else:
        ms = RACE if window.calls == "race" else SHARP_PAUSE + LAY_DOWN * table.has_shared_device
    return after(calls.close, table.moved_at, ms, moment)


def window_deadline(table: Table, moment: Moment) -> Deadline | None:
    window = table.window
    if table.mode.standing_orders:
        return after(calls.close, table.moved_at, bot_pause(table, BOT_PICKUP), moment)
    if window.winner is not None and table.seats[window.winner].played_by_bot:
        return after(calls.close, table.moved_at, 0, moment)
    if window.calls == "sharp" or window.winner is not None:
        return window_limit(table, moment)
    if not calls.awaited(table):
        # If no person was asked, leave the card in sight for a beat before a bot calls it.
        ms = 0 if window.answers else bot_pause(table, BOT_PICKUP)
        return after(calls.close, table.moved_at, ms, moment)
    if calls.racing_bots(table):
        if calls.asks_in_turn(table):
            return after(calls.bots_race, table.moved_at, bot_pause(table, BOT_PICKUP), moment)
        # Varies from one discard to the next, yet is the same on every server.
        ms = BOT_RACE_LEAST + table.moved_at % (BOT_RACE_MOST - BOT_RACE_LEAST)
        return after(calls.bots_race, table.moved_at, ms, moment)
    return window_limit(table, moment)


def fire(table: Table, task: Task, moment: Moment, bot_moves: tuple[str, ...] = ()) -> list[Event]:
    """The events of a deadline that has come."""
    if task == "bot_turn":
        return [events.Played(table.mover, bot_moves, by_bot=True)]
    return task(table, table.attended(moment))


def remind(table: Table, moment: Moment) -> list[Event]:
    return [events.Reminded()]


def time_out(table: Table, moment: Moment) -> list[Event]:
    return [events.TimedOut()]


def lapse_first(table: Table, moment: Moment) -> list[Event]:
    first = min(table.requests, key=lambda request: lapse(table, request, moment).ends)
    return consent.lapse(table, first)
