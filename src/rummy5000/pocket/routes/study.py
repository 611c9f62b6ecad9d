"""Replay, game files and strategy: the study pages that need no NumPy."""

from rummy5000.hosting.studied_games import FILE_KIND, StudiedGames
from rummy5000.learn.replay.files import FILES_KEPT, CheckedFile, check_file
from rummy5000.learn.replay.film import film
from rummy5000.learn.replay.game import FILE, NotInGame, Studied
from rummy5000.learn.replay.practice import practice_table
from rummy5000.learn.strategy import TIPS, measured
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Refused, Request, Response
from rummy5000.pocket.routes.tables import go_to_table
from rummy5000.pocket.site import Site
from rummy5000.records.game_file import MAX_BYTES
from rummy5000.words import Text, t

STATUSES = {NotInGame: 404}


def studied_games(site: Site) -> StudiedGames:
    kept: StudiedGames = site.kept(StudiedGames, site.store.logs)
    return kept


async def studied(site: Site, source: str, game_id: str) -> Studied:
    if source == "t":
        return await studied_games(site).at_table(site.tables, game_id, VISITOR)
    return await studied_games(site).in_file(game_id, VISITOR)


async def strategy(site: Site, request: Request) -> Response:
    return request.page("pages/study/strategy.html", tips=TIPS, measured=measured())


async def files(site: Site, request: Request, error: Text = "") -> Response:
    kept = [
        {"link": FILE.format(file_id=info.id), **info.summary}
        for info in await site.store.logs.of_visitor(VISITOR, FILE_KIND)
    ]
    status = 400 if error else 200
    return request.page("pages/study/files.html", status, files=kept, kept=FILES_KEPT, error=error)


async def open_file(site: Site, request: Request) -> Response:
    await site.device.install("readers")
    checked = check_file(request.body[: MAX_BYTES + 1])
    if not isinstance(checked, CheckedFile):
        return await files(site, request, checked)
    return request.redirect(f"{await studied_games(site).keep_file(VISITOR, checked)}/replay")


async def forget_file(site: Site, request: Request, game_id: str) -> Response:
    await studied_games(site).in_file(game_id, VISITOR)
    await site.store.logs.delete(game_id, VISITOR)
    return request.redirect("/replay")


async def replay(site: Site, request: Request, source: str, game_id: str) -> Response:
    return study_page(request, await studied(site, source, game_id), "replay")


async def review(site: Site, request: Request, source: str, game_id: str) -> Response:
    return study_page(request, await studied(site, source, game_id), "review")


def study_page(request: Request, game: Studied, name: str) -> Response:
    template, context = game.page(name, request.number("round"), request.number("seat"))
    return request.page(template, **context)


async def round_film(
    site: Site, request: Request, source: str, game_id: str, number: str
) -> Response:
    game, wanted = await studied(site, source, game_id), int(number) if number.isdecimal() else 0
    return request.json(film(game.round_numbered(wanted), wanted))


async def try_again(site: Site, request: Request, source: str, game_id: str) -> Response:
    game = await studied(site, source, game_id)
    setup = practice_table(game, request.number("round") or 0, request.number("move") or 0, VISITOR)
    if setup is None:
        raise Refused(400, t("Nobody has a move to make at that point of the round."))
    return await go_to_table(site, request, setup)
