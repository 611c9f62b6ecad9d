"""Whether a card could go on the table, as the engine has it, and how many unseen cards could."""

from rummy5000.bots.memory import Outlook
from rummy5000.engine.core.cards import NAMES
from rummy5000.engine.core.debts import can_finish
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import MeldTable
from rummy5000.engine.core.position import PLAY, Position


def could_play(hand: Hand, card: int, table: MeldTable) -> bool:
    """Whether, with this card added to the hand, any legal turn puts it on the table."""
    hand = hand.copy()
    hand.add(card)
    # A card that is owed has to be played, so this is rule 15's question. A steal needs the
    # wild's owner to be there, and so every seat is.
    seats = 1 + max((owner for meld in table.melds for owner in meld.owners), default=1)
    position = Position(hand.terms, [hand, *(Hand(hand.terms) for _ in range(seats))], b"", b"", 0)
    position.table, position.phase = table, PLAY
    if hand.terms.is_wild(card):
        position.wild_debts = 1
    else:
        position.debt = card
    return can_finish(position)


def helpful_draws(outlook: Outlook) -> list[str]:
    """The unseen cards, copies included, that are wild or could go on the table at once."""
    hand, table, unseen = outlook.position.hand(), outlook.position.table, outlook.unseen.cards()
    good = {c for c in set(unseen) if hand.terms.is_wild(c) or could_play(hand, c, table)}
    return [NAMES[card] for card in unseen if card in good]
