"""A game: round after round until someone has won (rules 2 and 26)."""

from collections.abc import Iterable, Sequence
from random import Random

from rummy5000.engine.deal import check_dealer, shuffled_deck
from rummy5000.engine.errors import SetupError
from rummy5000.engine.outcome import winner_of
from rummy5000.engine.round import Round
from rummy5000.engine.rules import STANDARD, Rules
from rummy5000.engine.scoring import starting_totals
from rummy5000.words import t


def next_dealer(dealer: int, players: int) -> int:
    return (dealer + 1) % players


class Game:
    """Deals rounds, and keeps the dealer, the totals and the winner.

    The seed fixes the shuffles, and the first dealer if none is given.
    """

    def __init__(
        self,
        players: int,
        dealer: int | None = None,
        rules: Rules | None = None,
        seed: int | None = None,
        totals: Sequence[int] | None = None,
    ) -> None:
        self.players = players
        self.rules = rules or STANDARD
        self.rules.packs_for(players)
        self.rounds: list[Round] = []
        self._rng = Random(seed)
        self._first_dealer = self._rng.randrange(players) if dealer is None else dealer
        self._starting_totals = starting_totals(totals, players)
        check_dealer(self._first_dealer, players)

    @property
    def round(self) -> Round | None:
        """The latest round, finished or not."""
        return self.rounds[-1] if self.rounds else None

    @property
    def dealer(self) -> int:
        """Who dealt the round in play, or who deals next."""
        if self.round is None:
            return self._first_dealer
        return (
            next_dealer(self.round.dealer, self.players) if self.round.over else self.round.dealer
        )

    @property
    def totals(self) -> list[int]:
        """The scores after every finished round."""
        if self.round is None:
            return self._starting_totals.copy()
        scores = self.round.scores() if self.round.over else [0] * self.players
        return [total + score for total, score in zip(self.round.totals, scores, strict=True)]

    @property
    def winner(self) -> int | None:
        if self.round is None or not self.round.over:
            return None
        return winner_of(self.totals, self.rules, len(self.rounds))

    @property
    def over(self) -> bool:
        return self.winner is not None

    def deal(self, deck: Iterable[str] | None = None) -> Round:
        """Start the next round, from this deck or from a shuffle."""
        if self.over:
            raise SetupError(t("The game is over."))
        if self.round and not self.round.over:
            raise SetupError(t("The round in play must end before the next is dealt."))
        if deck is None:
            deck = shuffled_deck(self.rules, self.players, self.dealer, self._rng)
        number = len(self.rounds) + 1
        self.rounds.append(Round(self.players, self.dealer, deck, self.rules, self.totals, number))
        return self.rounds[-1]
