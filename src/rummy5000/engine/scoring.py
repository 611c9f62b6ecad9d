"""What cards and rounds are worth (rule 25)."""

from collections.abc import Sequence

from mypy_extensions import i64

from rummy5000.engine.errors import SetupError
from rummy5000.engine.rules import Rules
from rummy5000.words import t


def is_wild(card: str, wild_ranks: Sequence[str]) -> bool:
    return card == "JK" or card[:-1] in wild_ranks


def card_value(card: str, rules: Rules, wild_ranks: Sequence[str], low_ace: bool = False) -> int:
    """A card's points. `low_ace` says that it lies at the low end of a run."""
    rank = card[:-1]
    if card == "JK":
        return rules.value_joker
    if is_wild(card, wild_ranks):
        return rules.value_wild_ace if rank == "A" else rules.value_wild
    if rank == "A":
        return rules.value_low_ace if low_ace else rules.value_ace
    return rules.value_high if rank in ("10", "J", "Q", "K") else rules.value_low


def starting_totals(totals: Sequence[int] | None, players: int) -> list[int]:
    if totals is not None and len(totals) != players:
        raise SetupError(
            t("There must be one total for each of the {count} players.", count=players)
        )
    return [0] * players if totals is None else list(totals)


def bonus_and_penalty(
    own_hand: i64, all_hands: i64, went_out: bool, going_out_bonus: bool, deduct_hand: bool
) -> tuple[i64, i64]:
    """What the cards left in hands add to one player's score, and take from it."""
    bonus: i64 = all_hands - own_hand if went_out and going_out_bonus else 0
    penalty: i64 = own_hand if deduct_hand else 0
    return bonus, penalty


def lead_of(own: float, total: float, players: i64) -> float:
    """A seat's lead: its own points, less the average of the others'. `total` is everyone's."""
    return own - (total - own) / float(players - 1)


def leads(points: Sequence[float]) -> list[float]:
    total = float(sum(points))
    return [lead_of(own, total, len(points)) for own in points]


def score_round(
    table_points: Sequence[int], hand_points: Sequence[int], went_out: int | None, rules: Rules
) -> list[tuple[int, int, int]]:
    """Each seat's bonus, penalty and score."""
    lines: list[tuple[int, int, int]] = []
    for seat, laid in enumerate(table_points):
        bonus, penalty = bonus_and_penalty(
            hand_points[seat],
            sum(hand_points),
            seat == went_out,
            rules.going_out_bonus,
            rules.deduct_hand,
        )
        lines.append((bonus, penalty, laid + bonus - penalty))
    return lines
