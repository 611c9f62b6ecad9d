"""Finding the game that an address names."""

from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, HTTPException, Request

from rummy5000.hosting.studied_games import StudiedGames
from rummy5000.learn.replay.game import NotInGame, Studied
from rummy5000.server.requests.identity import CurrentVisitor
from rummy5000.server.routes.play.tables import CurrentTables


async def studied(
    request: Request, tables: CurrentTables, visitor: CurrentVisitor
) -> AsyncIterator[Studied]:
    games: StudiedGames = request.app.state.studied_games
    path = request.path_params
    try:
        if "table_id" in path:
            yield await games.at_table(tables, path["table_id"], visitor.id)
        else:
            yield await games.in_file(path["file_id"], visitor.id)
    except NotInGame as missing:
        raise HTTPException(404, missing.message) from None


CurrentGame = Annotated[Studied, Depends(studied, scope="function")]
