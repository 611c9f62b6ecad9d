"""A scorepad as JSON: for its page, and in short for lists and standings.

The page's types are generated from the classes here.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from typing_extensions import TypedDict

from rummy5000.engine.deal import deal_count, wild_ranks
from rummy5000.engine.game import next_dealer
from rummy5000.engine.outcome import finish_reached
from rummy5000.engine.rules import Rules
from rummy5000.protocol.state import Words
from rummy5000.records.pack import card_of, ranks_in_play, values
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_link import rules_link
from rummy5000.scorepad.changes import Edit, Entry, Redo, Tapped, Undo
from rummy5000.scorepad.checks import check_entry
from rummy5000.scorepad.pad import Line, ScoredAlready, Scorepad, Win
from rummy5000.scorepad.scoring import Sum, add_up, scores_of

LATEST_CHANGES = 20
STEPS_OFFERED = 10


class PadRules(TypedDict):
    name: str
    title: Words
    link: str
    changes: dict[str, Any]
    target: int
    rounds: int
    wild_from: str


class Upcard(TypedDict):
    rank: str
    brings: int
    wilds: list[str]
    values: Mapping[str, int]


class Crib(TypedDict):
    """The engine's answers for every dealer and upcard, so that a page can go on unconnected."""

    next_dealers: list[int]
    upcards: list[Upcard]


class Step(TypedDict):
    """An edit that can be undone. For a deal, `dealer` and `wild` are what it replaced."""

    edit: Edit
    dealer: int | None
    wild: str | None


class Facts(TypedDict):
    """All but the rounds.

    `latest` has the ids of the last few changes, so a page can tell which of its own have arrived.
    `done` and `undone` have the latest last. `playing_on` means that only a shared lead keeps the
    game going. `table` is the link to where it carries on, and `from_table` to where it began.
    """

    version: int
    latest: list[str]
    names: Sequence[str]
    rules: PadRules
    crib: Crib
    start: Sequence[int] | None
    dealer: int
    wild: str | None
    win: Win | None
    over: bool
    playing_on: bool
    moved: bool
    table: str | None
    from_table: str | None
    done: list[Step]
    undone: list[Edit]


class State(Facts):
    rounds: list[Line]


class PlacedLine(TypedDict):
    place: int
    round: Line


class Patch(Facts):
    """What a page needs that has an earlier version."""

    changed: list[PlacedLine]
    removed: list[str]


class Trial(TypedDict):
    """What an entry would score, and what is odd about it."""

    scores: Sequence[int]
    sums: list[Sum]
    queries: Sequence[Words]


class Clash(TypedDict):
    """The answer to a round that was saved elsewhere first. `scores` are the refused ones."""

    detail: Words
    round: Line
    scores: Sequence[int]


# All that passes between the page and the server.
Exchanged = State | Patch | Trial | Clash | Undo | Redo


def state_of(pad: Scorepad) -> State:
    return {**_facts(pad), "rounds": pad.lines}


def patch_of(earlier: Scorepad, pad: Scorepad) -> Patch:
    unmatched = {line.id: line for line in earlier.lines}
    changed: list[PlacedLine] = [
        {"place": place, "round": line}
        for place, line in enumerate(pad.lines)
        if (old := unmatched.pop(line.id, None)) is not line and old != line
    ]
    return {**_facts(pad), "changed": changed, "removed": list(unmatched)}


def for_follower(view: State | Patch) -> dict[str, Any]:
    """A table's link would let a follower sit down at it."""
    return {**view, "table": None, "from_table": None, "done": [], "undone": []}


def _facts(pad: Scorepad) -> Facts:
    return {
        "version": pad.version,
        "latest": [change.id for change in pad.changes[-LATEST_CHANGES:]],
        "names": pad.names,
        "rules": _rules(pad.rules, pad.rules_name),
        "crib": _crib(pad.rules, len(pad.names)),
        "start": pad.opening.start,
        "dealer": pad.dealer,
        "wild": pad.wild,
        "win": pad.win,
        "over": pad.over,
        "playing_on": not pad.over and finish_reached(pad.totals, pad.rules, len(pad.lines)),
        "moved": pad.table is not None,
        "table": pad.table and f"/t/{pad.table}",
        "from_table": pad.opening.from_table and f"/t/{pad.opening.from_table}",
        "done": [_step(pad, edit) for edit in pad.done[-STEPS_OFFERED:]],
        "undone": pad.undone[-STEPS_OFFERED:],
    }


def _step(pad: Scorepad, edit: Edit) -> Step:
    dealer, wild = pad.deal_after(edit.after, edit) if edit.type == "deal" else (None, None)
    return {"edit": edit, "dealer": dealer, "wild": wild}


def _rules(rules: Rules, name: str) -> PadRules:
    return {
        "name": name,
        "title": NamedRules(rules, name).title,
        "link": rules_link(rules, name),
        "changes": rules.changes(),
        "target": rules.target,
        "rounds": rules.rounds,
        "wild_from": rules.wild_from,
    }


@lru_cache(maxsize=256)
def _crib(rules: Rules, players: int) -> Crib:
    return {
        "next_dealers": [next_dealer(seat, players) for seat in range(players)],
        "upcards": [
            {
                "rank": upcard,
                "brings": deal_count(card_of(upcard), rules),
                "wilds": list(wild_ranks(card_of(upcard), rules)),
                "values": values(upcard, rules),
            }
            for upcard in ranks_in_play(rules)
        ],
    }


def trial_of(pad: Scorepad, entry: Entry) -> Trial:
    check_entry(entry, pad.names)
    sums = add_up(entry, pad.rules) if isinstance(entry, Tapped) else []
    return {"scores": scores_of(entry, pad.rules), "sums": sums, "queries": pad.queries(entry)}


def clash_of(refusal: ScoredAlready) -> Clash:
    return {"detail": refusal.message, "round": refusal.line, "scores": refusal.scores}


def summary_of(pad: Scorepad) -> dict[str, Any]:
    """What is stored beside the log, so that a list of games needs none of them folded."""
    counted = pad.counted
    return {
        "names": pad.names,
        "totals": pad.final_totals,
        "scores": [line.scores for line in counted],
        "rounds": len(counted),
        "target": pad.rules.target,
        "winner": pad.winner,
        "table": pad.table,
        "from_table": pad.opening.from_table,
        **({"visitors": pad.opening.visitors} if pad.opening.visitors else {}),
        "start": pad.totals_after(0),
    }
