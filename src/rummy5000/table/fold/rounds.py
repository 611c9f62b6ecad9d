"""The part of the fold in which cards move."""

from dataclasses import replace

from rummy5000.engine.deal import cut
from rummy5000.engine.outcome import winner_of
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.records.game_file import commit_to_deck
from rummy5000.table.fold import feed
from rummy5000.table.model import events
from rummy5000.table.model.changing import changed
from rummy5000.table.model.setup import starting_totals
from rummy5000.table.model.state import Checkpoint, Play, Shuffle, Table, Window
from rummy5000.words import t


def moved(table: Table, **changes: object) -> Table:
    return changed(table, position=table.version, moved_at=table.changed_at, **changes)


def shuffled(table: Table, event: events.Shuffled) -> Table:
    if table.phase == "lobby":
        start = starting_totals(table.seats, table.setup.carried)
        table = replace(table, start=start, totals=start)
    elif table.phase == "cut":
        table = feed.note(table, t("A misdeal: the cards ran out, so they are shuffled again."))
    digest = None if event.salt is None else commit_to_deck(event.deck, event.salt)
    number = table.setup.first_round + len(table.scores)
    shuffle = Shuffle(number, event.dealer, event.deck, event.salt, digest)
    return moved(table, shuffle=shuffle, play=None, ready=frozenset(), hurried=False)


def deal_round(table: Table, place: int) -> Round:
    return Round(
        players=len(table.seats),
        dealer=table.shuffled.dealer,
        deck=cut(table.shuffled.deck, place),
        rules=table.rules,
        totals=table.totals,
        number=table.shuffled.number,
        layout=table.setup.layout,
    )


def dealt(table: Table, event: events.Dealt) -> Table:
    round_ = deal_round(table, event.cut)
    play = Play(round_, round_.view(None), event.cut, turn_began=table.changed_at)
    by_server = table.cutter not in table.people if event.by_server is None else event.by_server
    table = moved(table, play=play, cut_by_server=by_server)
    if play.seen.layout:
        return feed.note(table, t("The unseen cards have been dealt at random."))
    return feed.tell(table, feed.deal(table, round_.dealer))


def played(table: Table, event: events.Played) -> Table:
    play = table.dealt
    round_, seen = play.round.copy(), play.seen
    happenings = []
    for move in event.moves:
        round_.play(move)
        seen = round_.view(None)
        happenings += feed.last_move(table, round_, seen)

    if seen.phase in ("play", "discard"):
        # A draw shows a card, so it can never be taken back.
        final = event.by_bot or "draw" in event.moves or not table.mode.undo
        checkpoints = () if final else (*play.checkpoints, Checkpoint(play.round, event.moves[0]))
        play = replace(play, round=round_, seen=seen, checkpoints=checkpoints)
    else:
        window = window_after(table, seen)
        play = Play(round_, seen, play.cut, table.changed_at, window, calls_won=play.calls_won)
    table = feed.tell(
        table,
        *happenings,
        play=play,
        hurried=table.hurried and event.by_bot,
        bot_moves=table.bot_moves + event.by_bot,
        position=table.version,
        moved_at=table.changed_at,
    )
    return scored(table)


def window_after(table: Table, seen: View) -> Window | None:
    last = seen.history[-1]
    if seen.over or last.move.kind != "discard":
        return None
    always = table.calls == "sharp" and seen.calls_allowed
    if always or seen.phase == "offer":
        return Window(table.calls, seen.pile[-1], last.seat)
    return None


def answered(table: Table, event: events.Answered) -> Table:
    window = replace(table.window, answers=(*table.window.answers, (event.seat, event.move)))
    # Where a device goes round, the next person's time starts now.
    moved_at = table.changed_at if table.has_shared_device else table.moved_at
    return replace(
        table, play=replace(table.dealt, window=window), hurried=False, moved_at=moved_at
    )


def claimed(table: Table, event: events.Claimed) -> Table:
    window = replace(table.window, winner=event.seat)
    return replace(table, play=replace(table.dealt, window=window), moved_at=table.changed_at)


def window_closed(table: Table, event: events.WindowClosed) -> Table:
    play, answers = table.dealt, table.window.answers
    round_ = play.round.copy()
    for reply in event.replies:
        round_.play(reply.move)
    seen = round_.view(None)

    calls_won = play.calls_won
    if event.replies and (winner := event.replies[-1]).move != "pass":
        calls_won = (*calls_won, (table.position, winner.seat))
        beat = tuple(seat for seat, move in answers if move != "pass" and seat != winner.seat)
        call, *after = feed.last_move(table, round_, seen)
        table = feed.tell(table, replace(call, beat=beat), *after)
        table = replace(table, bot_moves=table.bot_moves + winner.by_bot)
    play = Play(round_, seen, play.cut, table.changed_at, calls_won=calls_won)
    return scored(moved(table, play=play))


def undone(table: Table) -> Table:
    play, seat = table.dealt, table.mover
    *earlier, last = play.checkpoints
    play = replace(play, round=last.round, seen=last.round.view(None), checkpoints=tuple(earlier))
    return feed.tell(moved(table, play=play), feed.undo(table, seat, last.move))


def timed_out(table: Table) -> Table:
    play = replace(table.dealt, timed_out=True, checkpoints=())
    return feed.tell(table, feed.time_out(table, table.mover), play=play)


def fresh_turn(table: Table, seat: int | None) -> Table:
    """A seat taken, or a timer set, in the middle of a turn leaves the whole of the time."""
    if table.play is None or table.turn != seat:
        return table
    play = replace(table.play, turn_began=table.changed_at, timed_out=False, reminded_at=None)
    return replace(table, play=play)


def scored(table: Table) -> Table:
    """Write the round on the sheet, if it has just ended."""
    if table.play is None or not table.play.seen.over:
        return table
    scores = tuple(table.play.round.scores())
    totals = tuple(total + score for total, score in zip(table.totals, scores, strict=True))
    table = replace(table, scores=(*table.scores, scores), totals=totals, hurried=False)
    if winner_of(totals, table.rules, len(table.scores)) is not None:
        return replace(table, over=True, requests=())
    if table.mode.ends_with_decks and len(table.scores) == len(table.setup.decks):
        return replace(table, over=True, agreed=True)
    return table
