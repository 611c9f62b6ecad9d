"""Whatever it is given, the reader has a game or its own error, with a line of the file."""

import re
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rummy5000.engine.rules.options import OPTIONS
from rummy5000.records.game_file import (
    GameFileError,
    GameRecord,
    Player,
    read_game,
    replay,
    write_game,
)

FILE = (Path(__file__).parents[1] / "fixtures/v1/game.rummy").read_text(encoding="utf-8")
LINES = FILE.splitlines()
HEADING = FILE[: FILE.index("rule ")]

seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=80,
    suppress_health_check=[HealthCheck.too_slow],
)
words = st.sampled_from(sorted(set(FILE.split()))) | st.text(max_size=6) | st.integers().map(str)
json_like = st.lists(
    st.sampled_from([*'[]{}",: -.e\\', "1", "2", "A", "true", "null", "NaN", "1e999", "auto"])
).map("".join)


def read_or_refuse(source):
    try:
        game = replay(read_game(source))
    except GameFileError as error:
        line, cause = error.line, error.cause
    else:
        assert replay(read_game(write_game(game.record))).totals == game.totals
        return
    assert line >= 1
    assert not re.search("[\x00-\x1f\x7f-\x9f]", cause)


@st.composite
def damaged_files(draw):
    lines = LINES.copy()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(lines) - 1))
        match draw(st.sampled_from(["drop", "copy", "word", "rewrite"])):
            case "drop":
                del lines[at]
            case "copy":
                lines.insert(at, draw(st.sampled_from(LINES)))
            case "word":
                parts = lines[at].split(" ")
                parts[draw(st.integers(0, len(parts) - 1))] = draw(words)
                lines[at] = " ".join(parts)
            case "rewrite":
                lines[at] = " ".join(draw(st.lists(words, max_size=5)))
    return "\n".join(lines)


@seeded
@given(damaged_files())
def test_damaged_lines(text):
    read_or_refuse(text)


@seeded
@given(st.integers(0, len(FILE)), st.binary(max_size=30), st.booleans())
def test_damaged_bytes(at, noise, cut_short):
    data = FILE.encode()
    read_or_refuse(data[:at] + noise + (b"" if cut_short else data[at:]))


@seeded
@given(st.sampled_from(list(OPTIONS)), json_like | words)
def test_any_value_of_a_house_rule(key, value):
    read_or_refuse(f"{HEADING}rule {key} {value}")


@seeded
@given(st.text(), st.none() | st.text())
def test_any_name_comes_back_as_typed(name, bot):
    record = GameRecord(players=(Player(name, bot), Player("Bo")))
    assert read_game(write_game(record).encode()) == record
