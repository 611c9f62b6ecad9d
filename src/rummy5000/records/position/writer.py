"""What one seat knows, written as a position."""

from collections import Counter

from rummy5000.engine.notation.diagram import state_lines
from rummy5000.engine.sampling import SeenDeck
from rummy5000.engine.view import MeldView, View


def write_position(view: View) -> str:
    """Unlike `print(round_)`, it says who scores each card, and shows no card that is hidden."""
    lines = [f"wild: {' '.join(view.wild_ranks) or 'JK'}", f"pile: {' '.join(view.pile)}".rstrip()]
    lines += map(_meld, view.melds)
    for seat, known in enumerate(SeenDeck(view).known):
        size, cards = view.hand_sizes[seat], view.hand if seat == view.seat else known
        held = " ".join(cards)
        lines.append(f"seat {seat}: {held if 0 < size == len(cards) else f'{size} in hand {held}'}")
    return "\n".join(line.rstrip() for line in (*lines, *state_lines(view)))


def _meld(meld: MeldView) -> str:
    [(owner, _)] = Counter(card.owner for card in meld.cards).most_common(1)
    cards = (
        card.card + f"={card.stands_for}" * card.wild + f"@{card.owner}" * (card.owner != owner)
        for card in meld.cards
    )
    return f"m{meld.number}: {' '.join(cards)}; seat {owner}"
