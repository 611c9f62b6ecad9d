"""Small turns of phrase."""

from rich.cells import cell_len, set_cell_size

from rummy5000 import View
from rummy5000.engine.names import rank_plural
from rummy5000.records.text import printable
from rummy5000.words import listed


def short(name: str, width: int) -> str:
    """A name that is safe to print, and no wider than its column."""
    name = printable(name)
    return name if cell_len(name) <= width else set_cell_size(name, width - 1) + "…"


def wild_words(view: View) -> str:
    ranks = (*view.wild_ranks, "JK") if view.rules.jokers else view.wild_ranks
    return f"{listed(map(rank_plural, ranks))} are wild"
