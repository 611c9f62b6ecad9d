"""A table's finished rounds, as a game record."""

from collections.abc import Iterable
from dataclasses import replace

from rummy5000.engine.deal import cut
from rummy5000.records.game_file import (
    Commitment,
    GameRecord,
    Mark,
    MoveRecord,
    Player,
    RoundRecord,
    commit_to_deck,
)
from rummy5000.table.holders import holders_in
from rummy5000.table.model import events
from rummy5000.table.model.events import Entry
from rummy5000.table.model.state import Table


def game_record(table: Table, entries: Iterable[Entry], in_play: bool = False) -> GameRecord:
    """The finished rounds as they stood in the end, with all that was undone left out.

    `in_play` adds the unfinished round, whose deck shows every hand. A round that began from a
    position had no deal, and so has no record.
    """
    deals: list[RoundRecord] = []
    commands: list[list[list[MoveRecord]]] = []  # for each round, the moves of each command
    shuffle = None

    def mark(seat: int, by_bot: bool) -> Mark | None:
        holder = holders_in(len(deals), table.seats, table.former)[seat]
        return "stand-in" if by_bot and None in (holder.bot, table.seats[seat].bot) else None

    def reply_record(reply: events.Reply) -> MoveRecord:
        why: Mark | None = "lost-race" if reply.lost_race else mark(reply.seat, reply.by_bot)
        return MoveRecord(reply.seat, reply.move, why)

    def others_in(number: int) -> tuple[tuple[int, Player], ...]:
        holders = enumerate(holders_in(number, table.seats, table.former))
        return tuple((seat, Player(h.name, h.bot)) for seat, h in holders if h != table.seats[seat])

    for event in (event for entry in entries for event in entry.events):
        match event:
            case events.Shuffled():
                shuffle = event
            case events.Dealt() if table.setup.layout:
                break
            case events.Dealt(place) if shuffle:
                deal = deal_record(shuffle, place)
                deals.append(replace(deal, played_by=others_in(len(deals) + 1)))
                commands.append([])
            case events.Played(seat, moves, by_bot):
                commands[-1].append([MoveRecord(seat, move, mark(seat, by_bot)) for move in moves])
            case events.Undone():
                commands[-1].pop()
            case events.WindowClosed(replies):
                commands[-1].append(list(map(reply_record, replies)))

    sheet = (*table.scores, None) if in_play else table.scores
    rounds = tuple(
        replace(deal, moves=tuple(move for moves in played for move in moves), scores=scores)
        for deal, played, scores in zip(deals, commands, sheet, strict=False)
    )
    return GameRecord(
        players=tuple(Player(seat.name, seat.bot) for seat in table.seats),
        rules=table.rules,
        rounds=rounds,
        starting_totals=table.start if any(table.start) else None,
        agreed_finish=table.agreed,
    )


def deal_record(shuffle: events.Shuffled, place: int) -> RoundRecord:
    if shuffle.salt is None:
        return RoundRecord(shuffle.dealer, shuffle.deck)
    commitment = Commitment(shuffle.salt, commit_to_deck(shuffle.deck, shuffle.salt), place)
    return RoundRecord(shuffle.dealer, tuple(cut(shuffle.deck, place)), commitment=commitment)
