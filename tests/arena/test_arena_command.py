import json
import signal
import subprocess

import pytest

from rummy5000.records.game_file import load_game, replay
from support.commands import COMMAND, call_command, environment
from support.servers import wait_until


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_json_files_and_a_chart_under_a_rules_file(tmp_path, capfd):
    (tmp_path / "ours.toml").write_text("target = 600\njokers = 1\n")
    done = call_command(
        *("arena", "support.arena_bots:Chatty", "random", "--games", 4, "--seed", 3, "--json"),
        *("--rules", "ours.toml", "--save", "games", "--plot", "charts/match.svg"),
    )
    report = json.loads(done.stdout)
    games = [replay(load_game(path)) for path in (tmp_path / "games").iterdir()]
    winners = [game.record.players[game.winner].name for game in games]
    assert (done.returncode, report["games"], len(games)) == (0, 4, 4)
    assert all(bot["wins"] == winners.count(bot["name"]) for bot in report["bots"])
    assert {game.record.rules.jokers for game in games} == {1}
    printed = capfd.readouterr()  # by the bot's own process
    assert ("thinking" in printed.err, printed.out) == (True, "")
    assert "Games won" in (tmp_path / "charts/match.svg").read_text(encoding="utf-8")


def test_a_round_robin_ranks_on_the_ladders_scale_and_stops_when_the_order_is_clear(tmp_path):
    arguments = ("arena", "random", "--round-robin", "--until-clear", "--rules=quick")
    done = call_command(*arguments, "--games=1000", "--plot=chart.svg")
    assert (done.returncode, done.stderr.strip()) == (
        0,
        "Stopped after 20 of 1,000 games: the order is clear.",
    )
    best, worst = (line.split() for line in done.stdout.splitlines()[4:6])
    assert (best[:3], worst[0]) == (["medium", "1500", "fixed"], "random")
    assert int(worst[2]) < int(worst[1]) < int(worst[4]) < 1400
    assert "Rating" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_the_report_fits_80_columns_and_names_forfeits():
    done = call_command("arena", "easy", "support.arena_bots:Raises", "--games", 7)
    assert max(map(len, done.stdout.partition("forfeited")[0].splitlines())) <= 80
    words = " ".join(done.stdout.split())
    assert "easy 7 100.0%" in words
    assert "Raises forfeited 7 games: game 1, round 2: raised ZeroDivisionError" in words
    assert "not fully mirrored" in words


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy"], "2 to 8 bots"),
        (["easy", "--players", "3"], "2 bots cannot fill a table of 3"),
        (["easy", "easy", "--rules", "fast"], "neither a preset nor a file"),
        (["easy", "easy", "--plot", "chart.doc"], ".png, .svg, .pdf"),
        (["easy", "easy", "--save", "taken"], "cannot write taken"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause, tmp_path):
    (tmp_path / "taken").touch()
    done = call_command("arena", *arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_ctrl_c_reports_the_games_played_so_far(tmp_path):
    arguments = ["easy", "random", "--games=100000", "--rules=quick", "--json", "--save", tmp_path]
    with subprocess.Popen(
        [*COMMAND, "arena", *arguments],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        env=environment(),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(lambda: len(list(tmp_path.iterdir())) > 2, "three games")
            process.send_signal(signal.SIGINT)
            output, errors = process.communicate(timeout=60)
        finally:
            process.kill()
    played = json.loads(output)["games"]
    assert process.returncode == 130
    assert errors == f"Stopped after {played:,} of 100,000 games.\n"
