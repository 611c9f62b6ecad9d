"""What standings.html is handed."""

from collections.abc import Iterable
from typing import Any

from rummy5000.scorepad.standings import PastGame, standings
from rummy5000.table.model.names import shown_name
from rummy5000.web.game_list import StoredGame
from rummy5000.words import Language, render


def standings_page(stored: Iterable[StoredGame], language: Language) -> dict[str, Any]:
    played = [game for game in stored if game.summary.get("scores")]
    pads = [game for game in played if game.kind == "scorepad"]
    tables = [game for game in played if game.kind == "table"]
    games = [
        PastGame(
            names=[render(shown_name(name), language) for name in game.summary["names"]],
            scores=game.summary["scores"],
            finished=game.finished and not game.summary.get("table"),
            winner=game.summary["winner"],
            bots=game.summary.get("bots", ()),
        )
        for game in (*pads, *tables)
    ]
    # A game that has moved is counted where it went, once a round has been played there.
    table_ids = {table.id for table in tables}
    left_behind = {pad.summary.get("from_table") for pad in pads}
    return {
        "standings": standings(games),
        "on_paper": sum(pad.summary.get("table") not in table_ids for pad in pads),
        "online": sum(table.finished or table.id not in left_behind for table in tables),
    }
