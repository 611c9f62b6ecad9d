"""Who has won a game (rule 26)."""

from collections.abc import Sequence

from rummy5000.engine.rules import Rules


def leader(totals: Sequence[int]) -> int | None:
    """The seat that is alone in front."""
    best = max(totals)
    return totals.index(best) if totals.count(best) == 1 else None


def finish_reached(totals: Sequence[int], rules: Rules, played: int) -> bool:
    """Whether the game ends on these totals, after `played` rounds, unless the lead is shared."""
    return played > 0 and (max(totals) >= rules.target or 0 < rules.rounds <= played)


def winner_of(totals: Sequence[int], rules: Rules, played: int, agreed: bool = False) -> int | None:
    """The seat that has won after `played` rounds, or when the players have `agreed` to finish.

    A shared lead has no winner: the game goes on, or, if they agreed to finish, it is a tie.
    """
    return leader(totals) if agreed or finish_reached(totals, rules, played) else None
