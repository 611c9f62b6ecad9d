"""The running commentary: what happened, in sentences, and the cards that a client animates."""

from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.narration.moves import describe_deal, describe_ending, describe_event, ending
from rummy5000.table.model.changing import changed
from rummy5000.table.model.state import Happening, Table
from rummy5000.words import Text, t

# More than a long round has. A client that falls further behind still gets the whole position.
FEED_LENGTH = 200


def tell(table: Table, *happenings: Happening, **changes: object) -> Table:
    feed = (table.feed + happenings)[-FEED_LENGTH:]
    return changed(table, feed=feed, happenings=table.happenings + len(happenings), **changes)


def note(table: Table, text: Text) -> Table:
    return tell(table, Happening("note", text))


def deal(table: Table, dealer: int) -> Happening:
    number = len(table.scores) + 1
    text = describe_deal(table.name(dealer), number)
    return Happening("deal", text, dealer, describe_deal(None, number))


def undo(table: Table, seat: int, move: str) -> Happening:
    if move.startswith("take"):
        text = t("{name} put the cards back on the pile.", name=table.name(seat))
        return Happening("undo", text, seat, t("You put the cards back on the pile."))
    text = t("{name} took back a play.", name=table.name(seat))
    return Happening("undo", text, seat, t("You took back a play."))


def time_out(table: Table, seat: int) -> Happening:
    text = t("{name} ran out of time. A bot ends the turn.", name=table.name(seat))
    return Happening("note", text, seat, t("You ran out of time. A bot ends the turn."))


def last_move(table: Table, round_: Round, seen: View) -> list[Happening]:
    """The move just played, and its floating or going out. `seen` is a watcher's view after it."""
    event = seen.history[-1]
    seat, move = event.seat, event.move
    name = table.name(seat)
    own_view = round_.view(seat) if move.kind == "draw" else seen
    own_event = own_view.history[-1]
    happenings = [
        Happening(
            kind=move.kind,
            text=describe_event(event, seen, name),
            seat=seat,
            own_text=describe_event(own_event, own_view, None),
            cards=(*move.cards, *event.cards),
            own_cards=(*move.cards, *own_event.cards),
            meld=len(seen.melds) if move.kind == "meld" else move.meld or None,
        )
    ]
    if (kind := ending(seen)) and (text := describe_ending(seen, name)):
        happenings.append(Happening(kind, text, seat, describe_ending(seen, None)))
    return happenings
