"""Setting a game up, playing it out, and coming back to it."""

import shlex
from pathlib import Path

import pytest
from rich.cells import cell_len

from rummy5000 import Round, Rules
from rummy5000.cli.report import UserError
from rummy5000.records.game_file import Player, load_game, replay
from rummy5000.terminal.saved_game import SavedGame
from support.commands import run_command
from support.keyboard import saved

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures/v1").rglob("*.rummy"))
FIRST_CHOICES = ["1"] * 3000


def only_game(tmp_path):
    [path] = (tmp_path / "games").iterdir()
    return path


def test_a_whole_game_by_numbers(play, tmp_path):
    output = play("--bot", "easy", "--seed", 1, "--target", 1000, typed=FIRST_CHOICES)
    game = replay(load_game(only_game(tmp_path)))
    assert game.totals[game.winner] >= 1000
    assert len(game.rounds) > 1
    assert f"{game.record.players[game.winner].name} won the game" in output
    assert output.count(" is over: ") == len(game.rounds)
    assert "This game is over." in play(only_game(tmp_path))


def test_eight_players_with_awkward_names_fit_80_columns(play, tmp_path):
    names = ["W" * 40, "[bold]太郎 🎩 :smile:", "\x1b[31mRed"]
    people = [word for name in names for word in ("--name", name)]
    options = ("--rules=jokers", "--target=900", "--seed=2", *["--bot=easy"] * 5)
    output = play(*people, *options, typed=FIRST_CHOICES)
    *lines, _where_it_is_kept = output.splitlines()
    assert "won the game" in lines[-1]
    assert max(map(cell_len, lines)) <= 80
    assert names[1] in output
    assert "\x1b" not in output


def test_last_turns_say_who_went_out_and_who_is_still_to_play(play, tmp_path):
    rules = tmp_path / "ours.toml"
    rules.write_text('preset = "twenty-five-hundred"\nlast_turns = "everyone"\ntarget = 500')
    output = play("--rules", rules, "--seed=1", "--bot=easy", "--bot=easy", typed=FIRST_CHOICES)
    assert " went out. Still to play: " in " ".join(output.split())
    assert "This is your last turn" in output
    assert "won the game" in output


def test_setting_up_asks_again_after_each_mistake(play, tmp_path):
    typed = ["7", "2", "Ann, ann", "Zoë, Ada", "hard", "easy, 1", "fast", "Jokers", "5", "2,500"]
    output = play(typed=typed)
    record = load_game(only_game(tmp_path))
    bots = (Player("Basil", "easy"), Player("Cleo", "random"))
    assert record.players == (Player("Zoë"), Player("Ada"), *bots)
    assert record.rules == Rules.preset("jokers").replace(target=2500)
    for reason in ("from 1 to 2", "same name", "is no level", "is no preset", "from 100 to"):
        assert reason in output
    assert "jokers (Hillbilly Rummy):" in output


@pytest.mark.parametrize(("dealer", "seat"), [("you", 0), ("2", 1), ("BASIL", 2)])
def test_the_first_dealer_can_be_chosen(play, tmp_path, dealer, seat):
    play("--bot=easy", "--bot=easy", "--dealer", dealer, "--seed=1")
    assert load_game(only_game(tmp_path)).rounds[0].dealer == seat


def test_two_rounds_under_the_literal_readings(play, tmp_path):
    rules = tmp_path / "ours.toml"
    rules.write_text("rounds = 2\nwild_back = false\nthrow_back = true\ndiscarder_may_call = true")
    output = play("--bot=medium", "--bot=random", "--rules", rules, "--seed=4", typed=FIRST_CHOICES)
    game = replay(load_game(only_game(tmp_path)))
    assert (len(game.rounds), game.over) == (2, True)
    assert "playing to 5,000 or 2 rounds" in output


def test_a_resumed_file_keeps_its_marks_proofs_and_totals(tmp_path):
    assert FIXTURES
    for fixture in FIXTURES:
        before = load_game(fixture)
        game = SavedGame(replay(before), tmp_path / "again.rummy", seed=1, dealer=None)
        assert game.table.totals == replay(before).totals
        assert replay(game.record).marks == replay(before).marks
        assert [r.commitment for r in game.record.rounds] == [r.commitment for r in before.rounds]


def test_a_game_of_bots_alone_plays_itself_out(play, tmp_path):
    bots = (Player("Ada", "easy"), Player("Ada", "beginner"))
    path = saved(tmp_path / "bots.rummy", Round.shuffled(2, seed=1, rules=Rules(rounds=2)), bots)
    assert "won the game" in play(path, "--seed=1")


def test_a_rules_file(play, tmp_path):
    (tmp_path / "ours.toml").write_text('steal = "off"\ntarget = 2000\n')
    play("--bot=easy", "--rules", tmp_path / "ours.toml", "--target=300")
    assert load_game(only_game(tmp_path)).rules == Rules(steal="off", target=300)


def test_a_game_stopped_again_and_again_is_the_game_played_at_one_sitting(play, tmp_path):
    whole, broken = tmp_path / "whole.rummy", tmp_path / "bit by bit.rummy"
    options = ("--bot=easy", "--target=600", "--seed=3")
    play(*options, "--save", whole, typed=FIRST_CHOICES)
    output, sittings = play(*options, "--save", broken), 1
    while "To resume it:" in output:
        assert shlex.split(output.splitlines()[-1])[-2:] == ["play", str(broken)]
        output, sittings = play(broken, "--seed=3", typed=["1", "1", "1", "quit"]), sittings + 1
    assert sittings > 5
    assert len(load_game(whole).rounds) > 1
    assert broken.read_bytes() == whole.read_bytes()


def test_the_first_menu_resumes_the_last_game(play, tmp_path):
    play("--bot=easy", "--seed=1", typed=["draw"])
    output = play(typed=["3"])
    assert "Resume your last game, in round 1: You 0, Ada 0" in output
    assert str(only_game(tmp_path)) in output
    assert "Play or discard >" in output


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--bot hard", "'hard' is no level"),
        ("--bot easy " * 8, "2 to 8 players, not 9"),
        ("--target 7", "from 100 to 100000"),
        ("--bot easy --dealer Zed", "'Zed' is not playing. Choose from You, Ada, or random"),
        ("--rules fast", "neither a preset nor a file"),
        ("--save kept.rummy", "already exists"),
        ("--bot easy --save nowhere/new.rummy", "cannot save the game"),
        ("kept.rummy --bot easy", "has its own players"),
        ("kept.rummy", "'os:system' is not one of the levels"),
        ("lost.rummy", "there is no file"),
    ],
)
def test_a_game_that_cannot_start_says_why(play, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    players = (Player("Ann"), Player("Bo", "os:system"))
    kept = saved(tmp_path / "kept.rummy", Round.shuffled(2, seed=1), players)
    before = kept.read_bytes()
    with pytest.raises(UserError, match=cause):
        play(*arguments.split())
    assert kept.read_bytes() == before


def test_an_ascii_pipe_gets_words(tmp_path):
    arguments = ("play", "--bot=easy", "--name=Zoë", "--save", tmp_path / "game.rummy")
    done = run_command(*arguments, typed="1\n♥\nrules\n", PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr) == (0, "")
    assert "Your hand: " in done.stdout
    assert done.stdout.isascii()
