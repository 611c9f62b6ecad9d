"""From a score sheet to a scorepad, and back."""

from dataclasses import replace

from rummy5000.engine.rules import Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.score_sheet import ScoreSheet
from rummy5000.records.score_sheet.reader import UnsettledSheet
from rummy5000.scorepad.changes import Finish
from rummy5000.scorepad.pad import Scorepad
from rummy5000.words import Message, listed, t, tn


def pad_from(sheet: ScoreSheet) -> Scorepad:
    named = sheet.rules or NamedRules(Rules())
    pad = Scorepad.from_sheet(sheet, named.rules.as_dict(), rules_name=named.name)
    return pad.after(Finish(id="sheet-finish")) if sheet.stopped and not pad.over else pad


def queries_on(pad: Scorepad) -> list[Message]:
    return [
        t("Round {number}: {query}", number=number, query=query)
        for number, line in enumerate(pad.lines, start=1)
        for query in line.queries
    ]


def outcomes_of(asked: UnsettledSheet) -> dict[str, Message]:
    """What each answer leads to, for a person to know their game by."""
    if asked.question.choice == "encoding":
        return {answer: listed(sheet.names, "") for answer, sheet in asked.outcomes.items()}
    return {answer: _totals_of(sheet) for answer, sheet in asked.outcomes.items()}


def _totals_of(sheet: ScoreSheet) -> Message:
    pairs = zip(sheet.names, sheet.totals, strict=True)
    totals = listed((t("{name} {total}", name=name, total=total) for name, total in pairs), "")
    rounds = len(sheet.rounds)
    return tn(
        "{totals}, after {count} round", "{totals}, after {count} rounds", rounds, totals=totals
    )


def export_of(pad: Scorepad) -> ScoreSheet:
    rules = NamedRules(pad.rules, pad.rules_name)
    return replace(pad.sheet(), rules=rules, stopped=pad.stopped, late=pad.late)
