"""The compiled engine, in a Python that has been resumed from a snapshot of its memory."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from pocket_screen import START_MS
from support.pocket_site import SNAPSHOT_KEPT

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]  # for the site's build

TESTS = Path(__file__).parents[2]
SOURCES = ("seeded_games", "random_play")
RUN_SEEDED_GAMES = """
import contextlib, io, pathlib, runpy, sys
pathlib.Path("/tests/support").mkdir(parents=True)
for name, source in {sources!r}.items():
    pathlib.Path(f"/tests/support/{{name}}.py").write_text(source)
sys.path.append("/tests")
with contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())) as printed:
    runpy.run_module("support.seeded_games", run_name="__main__")
printed.buffer.getvalue().hex()
"""
IS_RESUMED = "import sys; 'rummy5000.pocket.warming' in sys.modules"
DRAW = "import random; random.random()"
SPOIL_SNAPSHOT = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => name.includes("snapshot")));
  const [key] = await cache.keys();
  const kept = await cache.match(key);
  await cache.put(key, new Response((await kept.blob()).slice(100), { headers: kept.headers }));
}"""


def until_snapshot(you):
    while not you.page.evaluate(SNAPSHOT_KEPT):
        you.page.wait_for_timeout(100)


def test_a_resumed_python_plays_the_seeded_games_of_the_other_builds(offline):
    """tests/project/test_builds.py holds the installed build against the plain source."""
    you = offline
    until_snapshot(you)
    assert you.reload().python(IS_RESUMED)
    first_draw = you.python(DRAW)
    assert you.reload().python(DRAW) != first_draw

    sources = {name: (TESTS / f"support/{name}.py").read_text("utf-8") for name in SOURCES}
    printed = you.python(RUN_SEEDED_GAMES.format(sources=sources))
    compiled, in_browser = pickle.loads(bytes.fromhex(printed))
    path = os.pathsep.join([str(TESTS), *sys.path])
    command = [sys.executable, "-m", "support.seeded_games"]
    installed = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path})
    assert compiled
    assert in_browser == pickle.loads(installed)[1]

    you.page.evaluate(SPOIL_SNAPSHOT)
    assert not you.reload().python(IS_RESUMED)
    you.go("/")
    you.press("Play now")
    expect(you.hand.get_by_role("button").first).to_be_visible(timeout=START_MS)
    until_snapshot(you)
    assert you.reload().python(IS_RESUMED)
