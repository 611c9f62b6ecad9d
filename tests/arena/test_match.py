import sys
from collections import Counter
from concurrent.futures import wait

import pytest

from rummy5000 import Rules
from rummy5000.arena import ArenaError, Entrant, Match, play_locally, standings, supervisor
from rummy5000.arena.report import as_json
from rummy5000.records.game_file import read_game, replay
from rummy5000.workers.process import ChildProcess

SHORT = Rules(target=1000)


def match_of(*specs, games=2, rules=SHORT, **settings):
    specs = [f"support.arena_bots:{spec}" if spec[0].isupper() else spec for spec in specs]
    return Match(tuple(map(Entrant.parse, specs)), games, rules=rules, **settings)


def results_of(match, workers=1):
    return sorted(play_locally(match, workers), key=lambda result: result.number)


@pytest.mark.parametrize("bots", [2, 3, 8])
def test_within_a_set_each_bot_has_each_seat_once_and_the_decks_are_the_same(bots):
    match = match_of(*["easy"] * bots, games=2 * bots)
    for first in (0, bots):
        numbers = range(first, first + bots)
        places = Counter(place for game in numbers for place in enumerate(match.seating(game)))
        assert len(places) == bots * bots
        assert len({match.new_game(game).deal().deck for game in numbers}) == 1
    assert match.new_game(0).deal().deck != match.new_game(bots).deal().deck


def test_every_order_of_neighbours_comes_up():
    match = match_of("easy", "easy", "easy", games=60)
    assert len({tuple(match.seating(number)) for number in range(60)}) == 6


def test_mirroring_cancels_all_the_luck_between_copies_of_one_bot():
    match = match_of("random", "random", games=6)
    first, second = standings(match, results_of(match))
    assert (first.name, second.name) == ("random #1", "random #2")
    assert (first.wins, first.margin.value) == (3, 0)


def test_a_seed_gives_the_same_games_whatever_the_number_of_workers():
    match = match_of("Unseeded", "beginner", "random", games=6, seed=4, keep_files=True)
    alone = results_of(match, workers=1)
    assert not any(result.forfeit for result in alone)
    assert results_of(match, workers=3) == alone
    assert (
        results_of(match_of("Unseeded", "beginner", "random", seed=5))[0].points != alone[0].points
    )


def test_a_kept_file_replays_to_the_reported_result():
    match = match_of("easy", "random", "beginner", games=3, keep_files=True)
    for result in results_of(match):
        game = replay(read_game(result.file))
        names = [player.name for player in game.record.players]
        assert dict(zip(names, game.totals, strict=True)) == dict(
            zip(match.names, result.points, strict=True)
        )
        assert names[game.winner] == match.names[result.winner]


@pytest.fixture
def time_flies_while_a_bot_hangs(tmp_path, monkeypatch):
    """A supervisor counts its polls, so they need take no time."""
    monkeypatch.chdir(tmp_path)
    sign, kill = tmp_path / "hanging", ChildProcess.kill

    def poll(jobs, seconds):
        return wait(jobs, 0 if sign.exists() else seconds)

    def kill_and_clear(child):
        kill(child)
        sign.unlink(missing_ok=True)

    monkeypatch.setattr(supervisor, "wait", poll)
    monkeypatch.setattr(ChildProcess, "kill", kill_and_clear)


@pytest.mark.parametrize(
    ("bot", "offence", "detail"),
    [
        ("Raises", "raised", "ZeroDivisionError: division by zero (arena_bots.py, line"),
        ("Exits", "raised", "SystemExit: 3"),
        ("Crashes", "crashed", "exit status 9"),
        ("Illegal", "illegal", "chose 'take 99': "),
        ("Silent", "illegal", "chose None, not a move"),
        ("Hangs", "hung", "made no move in 60 s"),
    ],
)
@pytest.mark.usefixtures("time_flies_while_a_bot_hangs")
def test_a_bot_that_misbehaves_forfeits_and_the_run_goes_on(bot, offence, detail):
    match = match_of("easy", bot, rules=Rules(), move_seconds=60, keep_files=True)
    results = results_of(match)
    assert len(results) == 2
    for result in results:
        forfeit = result.forfeit
        assert (forfeit.entrant, forfeit.round, forfeit.offence) == (1, 2, offence)
        assert detail in forfeit.detail
        assert (result.winner, result.rounds) == (0, 1)
        assert len(replay(read_game(result.file)).rounds) == 2
    assert [bot["forfeits"] for bot in as_json(match, results)["bots"]] == [0, 2]


def test_a_game_that_cannot_reach_its_target_stops():
    match = match_of("Hoarder", "Hoarder", max_rounds=3)
    results = results_of(match)
    assert [(result.rounds, result.winner) for result in results] == [(3, None)] * 2
    assert as_json(match, results)["stopped"] == 2


@pytest.mark.parametrize(
    ("spec", "source", "options"),
    [
        ("Expert:think_ms=20", "expert", {"think_ms": 20}),
        ("a.b:Bot", "a.b:Bot", {}),
        ("a:Bot:x=0.5,bold=True,url=a:b", "a:Bot", {"x": 0.5, "bold": True, "url": "a:b"}),
        (r"C:\bots\mine.py:Bot", r"C:\bots\mine.py:Bot", {}),
    ],
)
def test_how_a_bot_is_named(spec, source, options):
    assert Entrant.parse(spec) == Entrant(spec, source, options)


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("hard", "give a level"),
        ("easy:seed=1", "comes from the match's --seed"),
        ("easy:depth=1", "depth"),
        ("no_such_module:Bot", "cannot import no_such_module"),
        ("Missing", "has no class Missing"),
        ("json:JSONDecoder", "no method choose"),
        ("Gated", "missing a required argument: 'folder'"),
    ],
)
def test_why_a_bot_cannot_be_entered(spec, cause, monkeypatch):
    monkeypatch.setattr("sys.path", sys.path.copy())
    with pytest.raises(ArenaError, match=cause):
        match_of("easy", spec).entrants[1].load()


def test_a_bot_that_cannot_be_entered_stops_the_match_before_it_starts():
    with pytest.raises(ArenaError, match="has no class Missing"):
        results_of(match_of("easy", "Missing"))
