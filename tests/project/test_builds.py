"""`./check` tests the compiled install. Here it is held against the plain source."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

from support.commands import run_command

ROOT = Path(__file__).parents[2]


def seeded_games(*first_on_path):
    path = os.pathsep.join(map(str, [*first_on_path, ROOT / "tests"]))
    command = [sys.executable, "-m", "support.seeded_games"]
    return pickle.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))


def test_both_builds_play_the_same_seeded_games_and_share_pickled_views():
    (compiled, installed), (also_compiled, source) = seeded_games(), seeded_games(ROOT / "src")
    assert (compiled, also_compiled) == (True, False), "run ./check, which compiles the engine"
    assert installed == source


def test_the_version_says_which_build_is_running():
    assert "(compiled engine)" in run_command("--version").stdout
    assert "(pure Python engine)" in run_command("--version", PYTHONPATH=str(ROOT / "src")).stdout


def test_output_that_cannot_hold_the_suits_is_no_crash():
    result = run_command("rules", PYTHONUTF8="0", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, "")
