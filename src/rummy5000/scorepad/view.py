"""A scorepad as JSON: for its page, and in short for lists and standings."""

from dataclasses import asdict
from typing import Any

from rummy5000.engine.deal import deal_count, wild_ranks
from rummy5000.engine.game import next_dealer
from rummy5000.engine.rules import Rules
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_link import rules_link
from rummy5000.scorepad.changes import (
    Edit,
    Entry,
    Tapped,
)
from rummy5000.scorepad.pad import Scorepad
from rummy5000.scorepad.scoring import (
    add_up,
    card_of,
    ranks_in_play,
    scores_of,
    values,
)

Json = dict[str, Any]


def state_of(pad: Scorepad) -> Json:
    return {
        "version": len(pad.changes),
        # So that a page can tell which of the changes that it still holds are in here already.
        "latest": [change.id for change in pad.changes[-20:]],
        "names": pad.names,
        "rules": _rules(pad.rules),
        "crib": _crib(pad.rules, len(pad.names)),
        "start": pad.opening.start,
        "rounds": [
            {
                "id": line.id,
                "entry": line.entry.model_dump(),
                "scores": line.scores,
                "queries": pad.queries(line.entry),
            }
            for line in pad.lines
        ],
        "dealer": pad.dealer,
        "wild": pad.wild,
        "win": asdict(pad.win) if pad.win else None,
        "over": pad.over,
        "playing_on": not pad.over and max(pad.totals) >= pad.rules.target,
        "undo": _offer(pad.to_undo),
        "redo": _offer(pad.to_redo),
    }


def _offer(edit: Edit | None) -> Json | None:
    return {"change": edit.id, "type": edit.type} if edit else None


def _rules(rules: Rules) -> Json:
    return {
        "title": NamedRules(rules).title,
        "link": rules_link(rules),
        "changes": rules.changes(),
        "target": rules.target,
        "wild_from": rules.wild_from,
    }


def _crib(rules: Rules, players: int) -> Json:
    """The engine's answers for every dealer and upcard, so that a page can go on unconnected."""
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


def trial_of(pad: Scorepad, entry: Entry) -> Json:
    """What an entry would score, and what is odd about it."""
    pad.check_entry(entry)
    sums = add_up(entry, pad.rules) if isinstance(entry, Tapped) else []
    return {
        "scores": scores_of(entry, pad.rules),
        "sums": [asdict(line) for line in sums],
        "queries": pad.queries(entry),
    }


def summary_of(pad: Scorepad) -> Json:
    return {
        "names": pad.names,
        "totals": pad.running_totals[len(pad.counted)],
        "scores": [line.scores for line in pad.counted],
        "rounds": len(pad.counted),
        "target": pad.rules.target,
        "winner": pad.winner,
    }
