"""What the coach can say of the advised turn against a rival, as data that can be checked.

A card is "at large" if it is unseen, in the pile, or known to be in another hand.
"""

from dataclasses import dataclass
from typing import Literal

from rummy5000.engine.view import MeldView

Cards = tuple[str, ...]


@dataclass(frozen=True)
class GoesOut:
    catches: bool  # and scores cards left in other hands


@dataclass(frozen=True)
class PlaysOn:
    """The rival ends the round with the seat behind, counting totals and the table."""

    own: int
    leader: int


@dataclass(frozen=True)
class Steals:
    """These cards take wilds from opponents, who lose `points` more than by the rival."""

    thieves: Cards
    points: int


@dataclass(frozen=True)
class Scores:
    """The seat scores `cards` where the rival scores `instead`, for `points` more."""

    cards: Cards
    instead: Cards
    points: int


@dataclass(frozen=True)
class Gains:
    """Aces or wilds that only the advised turn takes from the pile, and keeps."""

    cards: Cards
    points: int


@dataclass(frozen=True)
class Floats:
    """Only the advised turn plays every card."""


@dataclass(frozen=True)
class AvoidsFloating:
    """Only the rival plays every card."""


@dataclass(frozen=True)
class Holds:
    """The rival plays these cards, and the advised turn does not."""

    cards: Cards


@dataclass(frozen=True)
class ExposesWild:
    """The rival lays one wild more, on a meld where these cards at large could steal it."""

    wild: str
    meld: MeldView
    thieves: Cards


@dataclass(frozen=True)
class GuardsWilds:
    """The cards at large that could steal a wild of the seat's, after each turn."""

    thieves: Cards
    otherwise: Cards


@dataclass(frozen=True)
class Opens:
    """Cards at large that could be laid off after the rival, and not after the advised turn."""

    cards: Cards


@dataclass(frozen=True)
class OpensToWilds:
    """Only after the rival is there a meld that a wild at large could be laid off on."""


@dataclass(frozen=True)
class Feeds:
    """What the rival's discard offers. `known` are cards in the next hand that go with it."""

    card: str
    how: Literal["wild", "ace", "steal", "fits", "known"]
    points: int
    known: Cards = ()


@dataclass(frozen=True)
class Safer:
    """How many pairs of cards that may be in other hands would meld with each turn's discard."""

    card: str
    pairs: int
    other: str
    other_pairs: int


@dataclass(frozen=True)
class Ambush:
    """The rival lays this card off. Kept, it could steal a wild that is laid in its place."""

    card: str
    meld: MeldView


@dataclass(frozen=True)
class Sheds:
    """The advised discard, which the rival keeps, is worth `points` more than the rival's."""

    card: str
    points: int


@dataclass(frozen=True)
class Threat:
    """An opponent has only so many cards."""

    cards: int


@dataclass(frozen=True)
class Pairs:
    """Only the advised turn ends with `card`. Each unseen `out` melds with it and a mate."""

    card: str
    mates: Cards
    outs: Cards


@dataclass(frozen=True)
class Loose:
    """The advised discard fits no meld, and could not share one with another card in hand."""

    card: str


@dataclass(frozen=True)
class Burden:
    """The rival takes more from the pile, and ends with more cards `left` in hand."""

    taken: int
    points: int
    left: int


@dataclass(frozen=True)
class Stranded:
    """Aces that only the rival takes, and does not meld."""

    cards: Cards
    points: int


@dataclass(frozen=True)
class TakeScores:
    """What the cards that the rival takes, `deepest` first, add to the table this turn."""

    deepest: str
    points: int


@dataclass(frozen=True)
class DrawOdds:
    """So many of the unseen cards are wild, or would steal one; or, with `or_play`, would play."""

    good: int
    unseen: int
    or_play: bool


@dataclass(frozen=True)
class CallerDiscards:
    """The rival calls "Rummy!", and so has to discard."""


@dataclass(frozen=True)
class MustMeld:
    card: str


@dataclass(frozen=True)
class Forced:
    """There is no other legal move."""

    why: Literal["floating", "pile", "other"]


@dataclass(frozen=True)
class Judgement:
    """None of the differences above holds."""


Claim = (
    GoesOut | PlaysOn | Steals | Scores | Gains | Floats | AvoidsFloating | Holds | ExposesWild
    | GuardsWilds | Opens | OpensToWilds | Feeds | Safer | Ambush | Sheds | Threat | Pairs
    | Loose | Burden | Stranded | TakeScores | DrawOdds | CallerDiscards | MustMeld | Forced
    | Judgement
)  # fmt: skip
