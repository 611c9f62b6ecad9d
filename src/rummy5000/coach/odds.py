"""Whether a card could go on the table, as the engine has it, and how many unseen cards could."""

from random import Random

from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.worlds import Worlds
from rummy5000.engine.core.cards import NAMES
from rummy5000.engine.core.debts import can_finish
from rummy5000.engine.core.hand import Hand
from rummy5000.engine.core.melds import MeldTable
from rummy5000.engine.core.position import PLAY, Position
from rummy5000.engine.rules import MAX_PLAYERS


def could_play(hand: Hand, card: int, table: MeldTable) -> bool:
    """Whether, with this card added to the hand, any legal turn puts it on the table."""
    hand = hand.copy()
    hand.add(card)
    # A card that is owed has to be played, so this is rule 15's question. The other seats are there
    # only to lose their wilds.
    position = Position(hand.terms, [hand] + [Hand(hand.terms)] * (MAX_PLAYERS - 1), b"", b"", 0)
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


def discard_risks(outlook: Outlook, guesses: int) -> dict[str, float]:
    """For each card in hand: how often the next player could put it on the table as it stands."""
    position, worlds = outlook.position, Worlds(outlook, Random(0))
    hands = [worlds.deal().hands[position.left_of(outlook.seat)] for _ in range(guesses)]
    return {
        NAMES[card]: sum(could_play(hand, card, position.table) for hand in hands) / guesses
        for card in set(position.hand().cards())
    }
