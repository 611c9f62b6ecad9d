"""`rummy5000 analyse`: the ways to play a position, best first."""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rummy5000.cli.report import reading
from rummy5000.records.text import decode_text

if TYPE_CHECKING:
    from rummy5000.learn.analysis.ranking import Evaluation

PLAYOUTS = 400
SHOWN = 8


def command(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A position, as print(round_) writes it, or -.")
    ],
    rules: Annotated[
        str, typer.Option(metavar="PRESET|FILE", help="House rules, if the position names none.")
    ] = "standard",
    as_json: Annotated[bool, typer.Option("--json", help="Print every option as JSON.")] = False,
) -> None:
    """Rank the ways to play a position."""
    from rummy5000.bots.memory import recall
    from rummy5000.cli.inputs import open_rules
    from rummy5000.coach.odds import helpful_draws
    from rummy5000.engine.core.cards import names_of
    from rummy5000.learn.analysis.ranking import Ranking
    from rummy5000.records.position import MAX_LENGTH, read_position

    with reading(file), sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
        data = source.read(4 * MAX_LENGTH + 8)  # past the limit in any encoding
        entered = read_position(decode_text(data), open_rules(rules).rules)
    view = entered.view
    options = Ranking(view, for_the_game=entered.totals is not None).best_first(PLAYOUTS)
    outlook = recall(view)
    unseen, helpful = names_of(outlook.unseen.cards()), helpful_draws(outlook)
    if as_json:
        rows = [vars(each) | {"moves": list(map(str, each.moves))} for each in options]
        print(json.dumps({"unseen": unseen, "helpful": helpful, "options": rows}, indent=2))
        return
    _print(options[:SHOWN])
    print(f"\nUnseen ({len(unseen)}): {' '.join(unseen)}")
    print(f"Wild, or playable at once ({len(helpful)}): {' '.join(helpful)}")


def _print(options: "list[Evaluation]") -> None:
    best = options[0]
    print(f"{'Lead':>11}  Out first{'' if best.wins is None else '  Wins'}  Turn")
    for each in options:
        close = "=" if each is not best and each.is_close_to(best) else " "
        wins = "" if each.wins is None else f"{each.wins:6.0%}"
        figures = f"{close}{round(each.value):+5} ± {each.margin:<3.0f}{each.goes_out:10.0%}{wins}"
        print(f"{figures}  {'; '.join(map(str, each.moves))}")
    print("\nLead: your points less the others' average, when the round ends.")
    print("An = is too close to the best to call. Chances suppose medium bots from here on.")
