"""The running commentary: what happened, in sentences, and the cards that a client animates."""

from dataclasses import replace

from rummy5000.engine.names import describe_event
from rummy5000.engine.round import Round
from rummy5000.engine.view import View
from rummy5000.table.model.state import Happening, Table

# More than a long round has. A client that falls further behind still gets the whole position.
FEED_LENGTH = 200


def tell(table: Table, *happenings: Happening) -> Table:
    feed = (*table.feed, *happenings)[-FEED_LENGTH:]
    return replace(table, feed=feed, happenings=table.happenings + len(happenings))


def note(table: Table, text: str) -> Table:
    return tell(table, Happening("note", text))


def deed(table: Table, kind: str, seat: int, did: str) -> Happening:
    """What one seat did. English has one past tense for "you" and for a name."""
    return Happening(kind, f"{table.name(seat)} {did}", seat, f"You {did}")


def last_move(table: Table, round_: Round, seen: View) -> list[Happening]:
    """The move just played, and its floating or going out. `seen` is a watcher's view after it."""
    event = seen.history[-1]
    seat, move = event.seat, event.move
    own_view = round_.view(seat) if move.kind == "draw" else seen
    own_event = own_view.history[-1]
    happenings = [
        Happening(
            kind=move.kind,
            text=describe_event(event, seen, table.name(seat)),
            seat=seat,
            own_text=describe_event(own_event, own_view, "You"),
            cards=(*move.cards, *event.cards),
            own_cards=(*move.cards, *own_event.cards),
            meld=len(seen.melds) if move.kind == "meld" else move.meld or None,
        )
    ]
    if seen.went_out == seat:
        happenings.append(deed(table, "out", seat, "went out."))
    elif seen.floating(seat) and not seen.over and move.kind != "pass":
        text = f"{table.name(seat)} has no cards left, and floats."
        happenings.append(Happening("float", text, seat, "You have no cards left, and float."))
    return happenings
