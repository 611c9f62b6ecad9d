"""Carries a game from an online table to a scorepad, and back.

The totals, the dealer and the rules move. The rounds stay where they were played, so the standings
count each once.
"""

from rummy5000.engine.game import next_dealer
from rummy5000.engine.rules import Rules
from rummy5000.protocol.refusal import Refusal as TableRefusal
from rummy5000.records.score_sheet import ScoreSheet
from rummy5000.scorepad.changes import Refusal
from rummy5000.scorepad.checks import check_seat
from rummy5000.scorepad.pad import Scorepad
from rummy5000.table.model.names import clean_name, shown_name
from rummy5000.table.model.setup import Friends, Seat, Setup
from rummy5000.table.model.state import Table
from rummy5000.words import ExplainedError, Language, in_turn, reason_of, render, t

GAME_OVER = t("That game is over, so there are no totals to carry on with.")


class NothingToCarry(ExplainedError):
    """The game has not begun, or is over."""


def pad_from(table: Table, table_id: str, language: Language) -> Scorepad:
    if table.over:
        raise NothingToCarry(GAME_OVER)
    if table.shuffle is None:
        raise NothingToCarry(t("That table has not dealt yet, so it has no totals to move."))
    names = tuple(render(shown_name(seat.name), language) for seat in table.seats)
    dealer = table.shuffle.dealer  # who deals again, if their round is left unfinished
    if table.phase == "result":
        dealer = next_dealer(dealer, len(names))
    sheet = ScoreSheet(names, start=table.totals if any(table.totals) else None)
    rules = _for_the_rest(table.rules, len(table.scores))
    return Scorepad.from_sheet(sheet, rules.as_dict(), dealer, table.rules_name, table_id)


def table_from(pad: Scorepad, seat: int, host: str, link: str) -> Setup:
    """A lobby opened by the visitor `host`, as the player in `seat`. `link` is to the pad."""
    check_seat(seat, pad.names)
    if pad.over:
        raise NothingToCarry(GAME_OVER)
    names: list[str] = []
    for name in pad.names:  # each must be a name that its player can sit down under
        try:
            names.append(clean_name(name, names))
        except TableRefusal as refusal:
            raise Refusal(
                in_turn(t("Rename {name} first.", name=name), reason_of(refusal))
            ) from None
    return Setup(
        (Seat(names[seat], host),),
        Friends(),
        rules=_for_the_rest(pad.rules, len(pad.lines)),
        carried=tuple(zip(names, pad.totals, strict=True)),
        rules_name=pad.rules_name,
        carried_dealer=names[pad.dealer],
        earlier=link,
    )


def _for_the_rest(rules: Rules, played: int) -> Rules:
    """A game of so many rounds has fewer left, and at least one to break a tie."""
    return rules.replace(rounds=max(rules.rounds - played, 1)) if rules.rounds else rules
