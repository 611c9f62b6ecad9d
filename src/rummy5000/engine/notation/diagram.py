"""A round as text: drawn for a person, or on one line that reads back."""

import json
from collections.abc import Iterator, Sequence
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
    return "\n".join([*lines, *state_lines(view)])


def state_lines(view: View) -> Iterator[str]:
    """All but the cards. What is as in a first round under standard rules goes unsaid."""
    if changes := view.rules.changes():
        yield f"rules: {' '.join(f'{key}={as_text(value)}' for key, value in changes.items())}"
    if any(view.totals):
        yield f"totals: {' '.join(map(str, view.totals))}"
    if view.rules.rounds:
        yield f"round: {view.round_number}"
    if view.last_turns:
        yield f"seat {view.went_out} is out; to play: {' '.join(map(str, view.last_turns))}"
    yield "over" if view.over else f"seat {view.to_move} to move: {', '.join(_turn_so_far(view))}"


def _turn_so_far(view: View) -> Iterator[str]:
    yield view.phase
    if view.debts:
        yield f"must meld {' '.join(view.debts)}"
    if view.banned:
        yield f"just took {view.banned}"
    for number in view.closed:
        yield f"stole from m{number}"
    if view.began_floating and view.phase == "play":
        yield "was floating"
    if view.stalled:
        yield "stalled"
    if view.discarder is not None and (view.discarder + 1) % view.players != view.to_move:
        yield f"from seat {view.discarder}"


def as_text(value: object) -> str:
    """A house rule's value, in one word."""
    if isinstance(value, list):
        return ",".join(map(str, value))
    return str(value).lower() if isinstance(value, bool) else str(value)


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
    heading = json.dumps(deal).replace("|", r"\u007c")  # a bar in the customs is no divider
    return f"{heading} | {' '.join(deck)} | {moves}".rstrip()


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
