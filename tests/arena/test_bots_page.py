"""The examples of docs/bots.md, run as a reader would run them."""

import json
import re
from pathlib import Path

from support.commands import call_command

PAGE = (Path(__file__).parents[2] / "docs/bots.md").read_text(encoding="utf-8")
[BOT] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def test_the_example_bot_plays_legally_and_beats_random(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text(BOT, encoding="utf-8")
    (tmp_path / "bots").mkdir()
    (tmp_path / "bots/twin.py").write_text(BOT, encoding="utf-8")
    bots = ("mine:Greedy", "bots/twin.py:Greedy", "random")
    report = json.loads(call_command("arena", *bots, "--games=6", "--json").stdout)
    assert len(BOT.splitlines()) <= 20
    assert (report["forfeits"], report["stopped"]) == ([], 0)
    assert report["bots"][0]["margin"]["value"] > report["bots"][2]["margin"]["value"]
