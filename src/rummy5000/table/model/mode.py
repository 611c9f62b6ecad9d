"""How a table runs. The rest of `table/` asks the mode, and not which sort of table it is."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Mode:
    """The defaults are a live game's."""

    # Being offline is not being away: nobody is nudged, stood in for or replaced.
    keeps_seats: bool = False
    # Nobody is asked to cut, or to be ready. A round's scores wait for each player instead.
    deals_itself: bool = False
    # Nobody is asked about a "Rummy!": each player's standing order answers.
    standing_orders: bool = False
    # It goes on while nobody is there, and sends word to whoever is wanted.
    notifies: bool = False
    # For a question put to the table, in milliseconds.
    time_to_answer: int = 120_000
    undo: bool = True
    # It ends with its last given deck, and a shared lead is not played off.
    ends_with_decks: bool = False
    # No round follows, and it is not listed among anyone's games.
    one_round: bool = False
    # Nobody plays after the first turn.
    one_turn: bool = False


LIVE = Mode()
SLOW = Mode(
    keeps_seats=True,
    deals_itself=True,
    standing_orders=True,
    notifies=True,
    time_to_answer=7 * 24 * 3_600_000,
)
DAILY = Mode(undo=False, ends_with_decks=True)
EXERCISE = Mode(one_round=True)
PUZZLE = Mode(one_round=True, one_turn=True)
