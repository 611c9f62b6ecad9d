"""`./check` tests the compiled install. Here it is held against the plain source."""

import os
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support.commands import run_command

ROOT = Path(__file__).parents[2]


def seeded_games(*first_on_path):
    path = os.pathsep.join(map(str, [*first_on_path, ROOT / "tests"]))
    command = [sys.executable, "-m", "support.seeded_games"]
    return pickle.loads(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path}))


@pytest.mark.full
def test_both_builds_play_the_same_seeded_games_and_share_pickled_views():
    (compiled, installed), (also_compiled, source) = seeded_games(), seeded_games(ROOT / "src")
    assert (compiled, also_compiled) == (True, False), "the install was not compiled"
    assert installed == source


@pytest.mark.full
def test_the_version_says_which_build_is_running():
    assert "(compiled engine)" in run_command("--version").stdout
    assert "(pure Python engine)" in run_command("--version", PYTHONPATH=str(ROOT / "src")).stdout


def test_output_that_cannot_hold_the_suits_is_no_crash():
    result = run_command("rules", PYTHONUTF8="0", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stderr) == (0, "")


# pip is replaced by a stand-in, which notes the build and leaves a compiled module.
INSTALL = """
set -eu
root=$PWD
. scripts/environment.sh
installed_package() { echo "$root/installed"; }
pip_install() { echo built; mkdir installed; touch installed/native.so; }
install_project
"""


def test_an_edit_reaches_the_install_and_builds_only_if_mypyc_reads_it(tmp_path):
    for folder in ("src/rummy5000", "scripts"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "setup.py", "pins.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv").mkdir()
    source, installed = tmp_path / "src/rummy5000", tmp_path / "installed"

    def install():
        return b"built" in subprocess.check_output(["sh", "-c", INSTALL], cwd=tmp_path)

    assert install()
    (source / "py.typed").unlink()
    edits = {
        "web/new.css": False,
        "cli/app.py": False,
        "engine/game.py": True,
        "lab/watched.py": True,
    }
    for edited, builds in edits.items():
        (source / edited).write_text("edited")
        assert install() == builds, edited
        assert (installed / edited).read_text() == "edited"
        assert [(installed / name).exists() for name in ("native.so", "py.typed")] == [True, False]
    assert not install()
