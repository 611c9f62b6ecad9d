"""What a scorer may type: names, house rules, and rounds that fit the players."""

from collections.abc import Sequence
from typing import Any

from rummy5000.engine.errors import RulesError
from rummy5000.engine.players import name_key
from rummy5000.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from rummy5000.engine.rules.house_rules import check_playable
from rummy5000.records.rules_entries import clean_name
from rummy5000.records.score_sheet.sheet import MAX_NAME_LENGTH
from rummy5000.records.text import quoted, tidy
from rummy5000.scorepad.changes import MAX_TAPPED, Entry, Refusal, Tapped, Totals
from rummy5000.words import t


def check_seat(seat: int, names: Sequence[str]) -> None:
    if not 0 <= seat < len(names):
        raise Refusal(
            t("This scorepad has {count} players, and no seat {seat}.", count=len(names), seat=seat)
        )


def check_entry(entry: Entry, names: Sequence[str]) -> None:
    by_seat = [entry.scores] if isinstance(entry, Totals) else [entry.melded, entry.left]
    if any(len(column) != len(names) for column in by_seat):
        raise Refusal(t("A round needs a score for each of the {count} players.", count=len(names)))
    if isinstance(entry, Tapped) and sum(map(len, entry.melded + entry.left)) > MAX_TAPPED:
        raise Refusal(t("A round holds at most {most} cards.", most=MAX_TAPPED))
    for seat in (entry.dealer, None if isinstance(entry, Totals) else entry.went_out):
        if seat is not None:
            check_seat(seat, names)


def checked_rules(keys: dict[str, Any], name: str, players: int) -> tuple[dict[str, Any], str]:
    """Every house rule, given those that differ from standard, and the family's name for them."""
    try:
        rules = Rules(**keys)
        check_playable(rules, players)
        return rules.as_dict(), clean_name(name)
    except RulesError as error:
        raise Refusal(error.message) from None


def checked_names(typed: Sequence[str]) -> tuple[str, ...]:
    names = tuple(map(tidy, typed))
    if not MIN_PLAYERS <= len(names) <= MAX_PLAYERS:
        raise Refusal(
            t("A scorepad takes {fewest} to {most} names.", fewest=MIN_PLAYERS, most=MAX_PLAYERS)
        )
    taken = set()
    for name in names:
        if not name:
            raise Refusal(t("Every player needs a name."))
        shown, most = quoted(name), MAX_NAME_LENGTH
        if len(name) > most:
            raise Refusal(
                t("{name} is too long: a name has at most {most} letters.", name=shown, most=most)
            )
        if name_key(name) in taken:
            raise Refusal(t("Two players are called {name}. Add an initial to one.", name=shown))
        taken.add(name_key(name))
    return names
