"""The examples of docs/lab.md, run as a reader would run them."""

import doctest
import json
import re
from pathlib import Path

from rummy5000.env import env
from support.commands import call_command

PATH = Path(__file__).parents[2] / "docs/lab.md"
PAGE = PATH.read_text(encoding="utf-8")
MIMIC, ENVIRONMENT, SOLO, BATCH = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_first_examples_run():
    result = doctest.testfile(str(PATH), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 8)


def test_a_bot_learnt_from_a_data_set_beats_random_in_the_arena(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    learn, _, enter = (line.split() for line in re.findall(r"^rummy5000 (.*)", PAGE, re.MULTILINE))
    assert "from 100 rounds" in call_command(*learn).stdout
    (tmp_path / "mimic.py").write_text(MIMIC, encoding="utf-8")
    report = json.loads(call_command(*enter, "--json").stdout)
    assert report["forfeits"] == []
    assert report["bots"][0]["margin"]["value"] > 0


def test_the_batch_example_ends_a_round():
    names = {}
    exec(BATCH, names)
    assert names["batch"].observation.shape == (64, 916)
    assert 0 < names["batch"].done.sum() < 64


def test_the_environment_example_plays_a_round():
    names = {}
    exec(ENVIRONMENT, names)
    assert names["table"].view("player_0").over
    assert abs(sum(names["rewards"].values())) < 1e-9


def test_the_gymnasium_example_plays_a_round():
    names = {}
    exec(SOLO, names)
    assert "score" in names["info"]


def test_the_page_lists_the_spaces_in_their_order():
    table = env()
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", PAGE.split("## Actions")[1], re.MULTILINE))
    assert re.findall(r"`(\w+)`", first_cells) == [*table.action_blocks, *table.observation_parts]
    assert f"{table.action_space('player_0').n:,} actions" in PAGE
    assert f"{table.observation_space('player_0')['observation'].shape[0]:,} long" in PAGE
