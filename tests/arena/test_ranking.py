"""Round robins, on made-up results whose true ratings are known."""

from collections import Counter
from random import Random

import pytest

from rummy5000.arena import ArenaError, Entrant, Forfeit, GameResult, Match
from rummy5000.arena.ranking import Ranking, until_clear
from rummy5000.arena.report import as_json


def round_robin(bots, players, games):
    specs = ["medium", *["easy"] * (bots - 1)]
    return Match(tuple(map(Entrant.parse, specs)), games, table_size=players)


def made_up(match, edges, rng, rounds=10):
    """Each bot scores its edge, and luck."""
    for number in range(match.games):
        table = match.table(number)
        scores = [[round(rng.gauss(edges[each], 160)) for each in table] for _ in range(rounds)]
        points = tuple(map(sum, zip(*scores, strict=True)))
        yield GameResult(number, table[points.index(max(points))], points, rounds, scores=scores)


@pytest.mark.parametrize(("players", "lap"), [(2, 90), (4, 840)])
def test_in_a_lap_ten_bots_meet_equally_and_each_has_each_seat_equally(players, lap):
    match = round_robin(10, players, lap)
    places = Counter(place for game in range(lap) for place in enumerate(match.seating(game)))
    assert (len(places), set(places.values())) == (10 * players, {lap // 10})
    assert len({match.table(game) for game in range(lap)}) == lap // players
    with pytest.raises(ArenaError, match=f"it takes {lap} games"):
        round_robin(10, players, lap - 1)


def test_too_many_tables_are_refused_at_once():
    with pytest.raises(ArenaError, match="the most is 5,000"):
        round_robin(60, 8, 10**12)


@pytest.mark.parametrize("players", [2, 3])
def test_a_point_of_rating_is_a_point_a_round_and_most_intervals_hold_the_truth(players):
    match, edges, held = round_robin(4, players, 120), [0, -100, -40, 60], []
    for seed in range(15):
        report = as_json(match, list(made_up(match, edges, Random(seed))))
        for bot, edge in zip(report["bots"][1:], edges[1:], strict=True):
            low, high = bot["rating"]["interval"]
            assert high - low < 80
            held.append(low < 1500 + edge < high)
    assert sum(held) >= 0.85 * len(held)


def test_a_bot_that_always_forfeits_at_once_comes_last():
    match = round_robin(3, 2, 60)
    results = [
        GameResult(r.number, None, (0, 0), 0, Forfeit(1, 1, "raised", ""))
        if 1 in match.table(r.number)
        else r
        for r in made_up(match, [0, 0, -200], Random(1))
    ]
    assert Ranking(match, results).best_first == [0, 2, 1]


def test_a_match_stops_at_the_same_game_in_whatever_order_results_come():
    match = round_robin(3, 2, 600)
    results = list(made_up(match, [0, -60, 60], Random(1)))
    kept = list(until_clear(match, results))
    assert len(kept) < 300
    assert kept == list(until_clear(match, Random(1).sample(results, len(results))))


def test_level_bots_seldom_stop_a_match():
    match = round_robin(2, 2, 120)
    played = [list(until_clear(match, made_up(match, [0, 0], Random(s), 2))) for s in range(20)]
    assert sum(len(games) < match.games for games in played) <= 1
