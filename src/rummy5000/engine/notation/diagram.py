"""A round as text: drawn for a person, or on one line that reads back."""

import json
from collections.abc import Sequence
from typing import Any

from rummy5000.engine.rules import Rules
from rummy5000.engine.view import View

LONGEST_LINE = 100_000


def diagram(view: View, hands: Sequence[Sequence[str]] = ()) -> str:
    """The table as a view shows it, with these hands face up."""
    lines = [f"wild: {' '.join(view.wild_ranks) or 'JK'}, stock: {view.stock}"]
    lines.append(f"pile: {' '.join(view.pile)}".rstrip())
    for meld in view.melds:
        laid = (c.card + (f"={c.stands_for}" if c.wild else "") for c in meld.cards)
        lines.append(f"m{meld.number}: {' '.join(laid)}")
    for seat, points in enumerate(view.points):
        held = " ".join(hands[seat]) or "no cards" if hands else f"{view.hand_sizes[seat]} in hand"
        lines.append(f"seat {seat}: {held}; {points} on the table")
    owed = f", must meld {' '.join(view.debts)}" if view.debts else ""
    if view.last_turns:
        lines.append(f"seat {view.went_out} is out; to play: {' '.join(map(str, view.last_turns))}")
    lines.append("over" if view.over else f"seat {view.to_move} to move: {view.phase}{owed}")
    return "\n".join(lines)


def write_line(view: View, deck: Sequence[str]) -> str:
    """The deal as JSON, the deck and the moves, with a bar between them."""
    deal: dict[str, Any] = {"players": view.players, "dealer": view.dealer}
    if changes := view.rules.changes():
        deal["rules"] = changes
    if any(view.totals):
        deal["totals"] = view.totals
    if view.round_number > 1:
        deal["number"] = view.round_number
    moves = "; ".join(str(event.move) for event in view.history)
    return f"{json.dumps(deal)} | {' '.join(deck)} | {moves}".rstrip()


def read_line(line: str) -> tuple[dict[str, Any], list[str]]:
    """The arguments of a `Round`, and its moves."""
    if len(line) > LONGEST_LINE:
        raise ValueError(f"A position has at most {LONGEST_LINE:,} characters.")
    if line.count("|") != 2:
        raise ValueError("A position has three parts: deal | deck | moves.")
    deal, deck, moves = line.split("|")
    try:
        arguments = {**json.loads(deal), "deck": deck.split()}
        arguments["rules"] = Rules(**arguments.get("rules", {}))
    except (json.JSONDecodeError, TypeError, RecursionError):
        raise ValueError(
            'A position starts with its deal, as {"players": 2, "dealer": 0}.'
        ) from None
    return arguments, [move for move in moves.split(";") if move.strip()]
