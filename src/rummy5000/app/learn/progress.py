"""A person's rating and progress, sent as they are worked out."""

from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from rummy5000.app.application import Application
from rummy5000.app.exchange import NotFound, Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.summary import Summary
from rummy5000.app.learn.ratings import RatedGames
from rummy5000.app.learn.reviews import Reviews, event_stream
from rummy5000.app.learn.studied_games import StudiedGames
from rummy5000.bots import LEVELS
from rummy5000.learn.puzzles.themes import OWN_GAMES
from rummy5000.learn.rating.ladder import LADDER
from rummy5000.learn.rating.losses import losses_in
from rummy5000.learn.rating.standing import MOST_ROUNDS, GameSeen, counts, rated_round, standing
from rummy5000.learn.review.faults import FAULTS
from rummy5000.learn.review.findings import review_seat
from rummy5000.learn.review.progress import MOST_GAMES, Progress, latest_rounds
from rummy5000.ports.people import Person


async def standing_stream(request: Request, me: Person, app: Application) -> Response:
    """How they stand, at once and after each game that has new rounds."""

    async def found() -> AsyncGenerator[object, None]:
        games = await RatedGames.of(app.host, me)
        yield standing(games.seen.values())
        for game in games.behind:
            with suppress(NotFound):  # deleted since it was listed
                await games.keep(game.id, await _examined(app, me, game, games.seen.get(game.id)))
                yield standing(games.seen.values())

    return event_stream(request, found())


async def _examined(
    app: Application, me: Person, game: Summary, before: GameSeen | None
) -> GameSeen:
    before, reviewer = before or GameSeen(game.updated), app[Reviews]
    rounds = (await app[StudiedGames].at_table(game.id, me)).rounds
    # After the rounds, so that it knows of every hint that was taken in them.
    table, seat = await app[Tables].table_for(game.id, me)
    new = range(before.examined + 1, len(game.scores) + 1)[-MOST_ROUNDS:]
    losses = {number: await reviewer.work(losses_in, rounds[number], seat) for number in new}
    rated = [
        rated_round(rounds[number], seat, losses[number])
        for number in new
        if counts(table, number, rounds[number], seat)
    ]
    # A review is slow, so only the worst round says what to practise.
    worst = max(new, key=lambda number: losses[number].own)
    weaknesses = Counter(before.weaknesses)
    for mistake in (await reviewer.work(review_seat, rounds[worst], seat)).mistakes:
        weaknesses[FAULTS[mistake.fault].theme or OWN_GAMES] += mistake.cost
    strongest = max(filter(None, game.bots), key=LEVELS.index)
    return GameSeen(
        played=game.updated,
        examined=len(game.scores),
        rounds=(*before.rounds, *rated)[-MOST_ROUNDS:],
        beaten=strongest if game.winner == seat else None,
        weaknesses=dict(weaknesses),
    )


async def progress_page(request: Request, me: Person, games: StudiedGames) -> Response:
    charted, page = await games.with_rounds(me, MOST_GAMES), "pages/study/progress/progress.html"
    levels = {level: rung.rating for level, rung in LADDER.items() if level != "random"}
    return request.page(page, games=charted, levels=levels, most=MOST_GAMES)


async def progress_stream(
    request: Request, me: Person, games: StudiedGames, reviewer: Reviews
) -> Response:
    """All that is known so far, after each game, from the latest back."""

    async def found() -> AsyncGenerator[object, None]:
        progress = Progress()
        async for game in games.latest(me, MOST_GAMES):
            rounds, seat = latest_rounds(game), game.checked_seat(None)
            async with aclosing(reviewer.review(rounds, [seat])) as review:
                findings = [(number, each) async for number, _, each in review]
            losses = [await reviewer.work(losses_in, single, seat) for single in rounds.values()]
            progress.add(game, findings, losses)
            yield progress.as_json()

    return event_stream(request, found())
