"""A table's log that stands where a game file ends."""

from rummy5000.records.game_file import Replay
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry, Event, Reply
from rummy5000.table.model.setup import Seat, Settings, Setup


def visitor_in(seat: int) -> str:
    return f"seat {seat}"


def entries_of(game: Replay, first_dealer: int) -> list[Entry]:
    """`first_dealer` counts only if the file has no rounds, and the table is then undealt."""
    setup = _setup(game, game.rounds[0].dealer if game.rounds else first_dealer)
    found: list[Event] = [events.Opened(visitor_in(0), setup)]
    for round_, marks in zip(game.rounds, game.marks, strict=True):
        found += [events.Shuffled(round_.dealer, round_.deck, salt=None), events.Dealt(cut=0)]
        history = round_.view(None).history
        replies: list[Reply] = []
        for place, (event, mark) in enumerate(zip(history, marks, strict=True), start=1):
            seat, move = event.seat, str(event.move)
            by_bot = mark == "stand-in" or setup.seats[seat].bot is not None
            if not event.offer:
                found.append(events.Played(seat, (move,), by_bot))
                continue
            replies.append(Reply(seat, move, by_bot, lost_race=mark == "lost-race"))
            still_open = history[place].offer if place < len(history) else bool(round_.offered)
            if event.move.kind == "rummy" or not still_open:
                found.append(events.WindowClosed(tuple(replies)))
                replies = []
        found += [events.Answered(reply.seat, reply.move) for reply in replies]
    return [Entry(0, (event,)) for event in found]


def _setup(game: Replay, first_dealer: int) -> Setup:
    """Seats go by number, since a file may repeat a name and a table may not."""
    record = game.record
    # A table waits until somebody is there, so in a game of bots the keyboard is counted in.
    watched = all(player.bot for player in record.players)
    seats = tuple(
        Seat(str(seat), visitor_in(seat) if watched or not player.bot else None, player.bot)
        for seat, player in enumerate(record.players)
    )
    return Setup(
        seats,
        rules=record.rules,
        settings=Settings(calls="relaxed"),
        first_dealer=first_dealer,
        carried=tuple((str(n), total) for n, total in enumerate(record.starting_totals or ())),
    )
