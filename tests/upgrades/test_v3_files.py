"""A file of each format, as version 0.1 wrote it."""

import pytest

from rummy5000 import Round, Rules
from rummy5000.records.game_file import load_game, read_game, replay, write_game
from rummy5000.records.rules_file import load_rules
from support.frozen import FIXTURES, sheet_lines
from support.memory import MemoryServer
from support.scorers import Scorer

V3 = FIXTURES / "v3"


def test_a_game_file_in_which_a_seat_changed_hands():
    record = load_game(V3 / "game.rummy")
    assert [player.name for player in record.players] == ["Ann", "Sam"]
    assert [round_.scores() for round_ in replay(record).rounds] == [[130, 175], [350, 635]]
    assert 'played-by 1 "Max" bot "easy"' in write_game(record)
    assert read_game(write_game(record)) == record


def test_a_rules_file():
    named = load_rules(V3 / "house-rules.toml")
    assert (named.name, named.rules) == ("Sunday", Rules(target=2500, jokers=2, rounds=9))


def test_a_round_on_one_line():
    round_ = Round.from_text((V3 / "round.txt").read_text().strip())
    assert (round_.rules, list(round_.totals)) == (Rules(target=2500, jokers=2), [410, 95, 220])
    assert (round_.to_move, round_.scores()) == (1, [205, 0, 330])
    assert set(round_.view(1).hand) == {"JK", "6H", "7H", "3S", "6S"}


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_a_score_sheet_with_its_start_rules_and_result(ending):
    with MemoryServer() as server, Scorer(server) as ann:
        ann.upload((V3 / f"score-sheet.{ending}").read_bytes()).raise_for_status()
        again = ann.get(f"{ann.pad}/scores.csv").content
    assert sheet_lines(again) == sheet_lines((V3 / "score-sheet.csv").read_bytes())
