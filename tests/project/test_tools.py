"""Benchmarks, training and scripts are seldom run, so a rename in the source can strand them."""

import ast
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("folder", ["benchmarks", "training", "scripts"])
def test_all_that_a_tool_imports_from_the_game_is_there(folder):
    imports = [
        (path, node)
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("rummy5000")
    ]
    assert imports
    for path, node in imports:
        exec(compile(ast.Module([node], []), path, "exec"), {})


def test_the_calibration_sets_the_boards_chances_against_a_whole_game():
    foretold = runpy.run_path(str(ROOT / "benchmarks/chances.py"))["foretold"]
    _, players, goes_out, _, wins, won = zip(*foretold(seed=0), strict=True)
    assert set(players) == {2}
    assert all(0 <= chance <= 1 for chance in goes_out + wins)
    assert set(won) == {True, False}
