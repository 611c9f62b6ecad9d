import json
from pathlib import Path

import pytest

from rummy5000 import IllegalMove, Round, Rules

CASES = json.loads((Path(__file__).parent / "rule-cases.json").read_text())["cases"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_worked_round(case):
    round_ = Round(case["players"], case["dealer"], case["deck"].split(), Rules(**case["rules"]))
    for seat, hand in enumerate(case["hands"]):
        assert sorted(round_.view(seat).hand) == sorted(hand.split())
    for step in case["steps"]:
        seat, move = step.removeprefix("!").split(" ", 1)
        assert round_.to_move == int(seat), step
        if step.startswith("!"):
            with pytest.raises(IllegalMove):
                round_.play(move)
        else:
            round_.play(move)
    assert (round_.over, round_.scores()) == (case["over"], case["scores"])
