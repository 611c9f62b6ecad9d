import codecs
import hashlib
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest

from rummy5000 import Rules
from rummy5000.engine.rules import PRESETS
from rummy5000.records.game_file import (
    MAX_BYTES,
    GameFileError,
    Player,
    commit_to_deck,
    load_game,
    read_game,
    replay,
    save_game,
    write_game,
)
from rummy5000.words import language_for, render
from support.commands import call_command
from support.game_records import random_game, record_of

ROOT = Path(__file__).parents[2]
FIXTURE = ROOT / "tests/fixtures/v1/game.rummy"
MANUAL = (ROOT / "docs/game-file.md").read_text(encoding="utf-8")
SHORT = re.search(r"```rummy\n(.*?)```", MANUAL, re.DOTALL)[1]
LONG = FIXTURE.read_text(encoding="utf-8")
TOTALS, WINNER = (965, 490, 1860), 2


def refusal(text):
    with pytest.raises(GameFileError) as caught:
        replay(read_game(text))
    return caught.value


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


def run_replay(*arguments):
    return call_command("replay", *arguments)


def test_the_manuals_file_is_a_won_game():
    game = replay(read_game(SHORT))
    assert (game.totals, game.winner, game.over) == ((240, 0), 0, True)


def test_the_manuals_python_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], names)
    assert names["again"].totals == (0, 0)


def test_a_version_1_file_still_opens_with_all_that_it_says():
    record = load_game(FIXTURE)
    game = replay(record)
    assert record.players == (Player("Zoë"), Player('Grandpa "Joe" #1 🎩'), Player("Ada", "medium"))
    assert record.rules == Rules(
        target=2500, jokers=1, always_wild=["2"], steal="exact", deal_faces=[10, 10, 9]
    )
    assert record.starting_totals == (410, -35, 1205)
    assert all(round_.commitment for round_ in record.rounds)
    assert [round_.over for round_ in game.rounds] == [True, True, False]
    assert {mark for marks in game.marks for mark in marks} == {None, "stand-in", "lost-race"}
    assert (game.totals, game.winner, game.over) == (TOTALS, WINNER, True)
    assert write_game(record) == LONG.replace("game 1", "game 2", 1)


@pytest.mark.parametrize(
    ("players", "preset"), list(zip((2, 3, 4, 6, 8, 5, 7), PRESETS, strict=True))
)
def test_a_played_game_comes_back_from_its_file(players, preset, tmp_path):
    game = random_game(players, players, Rules.preset(preset))
    save_game(record_of(game), tmp_path / "game.rummy")
    again = replay(load_game(tmp_path / "game.rummy"))
    assert again.record == record_of(game)
    assert list(again.totals) == game.totals
    assert [round_.moves for round_ in again.rounds] == [round_.moves for round_ in game.rounds]
    assert [path.name for path in tmp_path.iterdir()] == ["game.rummy"]


def test_a_file_that_stops_after_any_move_is_an_unfinished_game():
    lines = LONG.splitlines()
    stops = [at for at, line in enumerate(lines) if line.startswith(("0 ", "cut", "player 2"))]
    assert len(stops) > 20
    for stop in stops:
        assert replay(read_game("\n".join(lines[: stop + 1]))).winner is None


def outside_names(change):
    return lambda text: "\n".join(
        line if line.startswith("player") else change(line) for line in text.split("\n")
    )


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: "\ufeff" + text,
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n \n" + text.replace("\n", "  \n\n\t"),
        lambda text: "# Christmas\n" + text.replace("\n", " # so it went\n").rstrip(),
        lambda text: text.replace('"Zoë"', "“Zoë”").replace('"exact"', "exact"),
        outside_names(str.upper),
        outside_names(str.lower),
        outside_names(lambda line: line.replace(" ", "\t")),
        outside_names(lambda line: line.replace(" ", "\xa0").replace("-35", "−35")),
        outside_names(lambda line: line.replace("10H", "T♥").replace('"2"', "“2”")),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(resave):
    clean, game = replay(read_game(LONG)), replay(read_game(resave(LONG)))
    assert replace(game.record, rounds=()) == replace(clean.record, rounds=())
    assert [round_.moves for round_ in game.rounds] == [round_.moves for round_ in clean.rounds]
    assert game.marks == clean.marks


def test_windows_1252_keeps_its_accents():
    assert read_game(SHORT.encode("cp1252")) == read_game(SHORT)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("rummy5000 game 2", "[Event 1]", "this is no game file"),
        ("rummy5000 game 2", "rummy5000 game 3", "upgrade rummy5000"),
        ('player 0 "Zoë"', 'player 1 "Zoë"', "expected player 0"),
        ('player 0 "Zoë"', "player 0 Zoë Smith", "a quoted name"),
        ('player 0 "Zoë"', 'player 0 "Zoë', "closing quotation mark"),
        ("rule target 200", "rule targit 200", "Did you mean target?"),
        ("rule target 200", "rule target 7", "from 100 to 100000"),
        ("rule target 200", "rule target " + "[" * 1500, "no value of a house rule"),
        ("rule target 200", "totals 5", "expected 2 totals"),
        ("rule target 200", "totals 5 " + "9" * 50, "expected a whole number"),
        ("round 1", "round 2", "expected round 1"),
        ("dealer 1", "dealer 2", "no player line gives seat 2"),
        ("deck 5S 2C", "deck 5S 5S", "lacks 2C"),
        ("deck 4C", "deck 4X", "'4X' is not a card"),
        ("0 draw", "draw", "expected a seat and a move"),
        ("0 draw", "1 draw", "seat 0 is to move, not seat 1"),
        ("0 draw", "0 draw (oops)", "expected (stand-in) or (lost-race)"),
        ("0 draw", "0 draw (lost-race)", "only a pass"),
        ("0 draw", "0 \x1b[2J", "\\u001b[2J"),
        ("0 draw", "0 " + "x" * 3000, "at most 2,000 characters"),
        ("0 meld 8D 8H 8S", "0 meld 8D 8H 3S", "'meld 8D 8H 3S'"),
        ("scores 240 0", "scores 250 0", "score 240 0"),
        ("0 draw", "dealer 1", "already given on line 8"),
        ("scores 240 0", "1 draw", "the round is over"),
        ("scores 240 0", "rule jokers 1", "belongs before the first round"),
    ],
)
def test_a_fault_gets_its_line_and_its_cause(old, new, cause):
    error = refusal(SHORT.replace(old, new))
    assert error.line == line_of(SHORT, old)
    assert cause in error.cause


def test_rounds_must_follow_one_another():
    again = SHORT[SHORT.index("round 1") :].replace("round 1", "round 2")
    assert "was won before" in refusal(SHORT + again).cause
    unwon = SHORT.replace("rule target 200", "")
    assert "the deal passes to seat 0" in refusal(unwon + again).cause
    assert "round 1 is not over" in refusal(unwon[: unwon.index("0 discard")] + again).cause
    assert "nothing may follow" in refusal(unwon + "finish agreed\n" + again).cause


def test_the_hash_is_of_the_text_that_the_manual_gives():
    expected = hashlib.sha256(b"00ff:10H JK 2C").hexdigest()
    assert commit_to_deck(["10H", "JK", "2C"], "00ff") == expected


def test_a_changed_deck_salt_or_cut_breaks_the_hash():
    record = read_game(LONG)
    first = record.rounds[0]
    for changed in (
        replace(first, deck=(*first.deck[:-2], first.deck[-1], first.deck[-2])),
        replace(first, commitment=replace(first.commitment, salt="ab")),
        replace(first, commitment=replace(first.commitment, cut=first.commitment.cut - 1)),
    ):
        error = refusal(write_game(replace(record, rounds=(changed,))))
        assert error.line == line_of(LONG, "hash ")
        assert "do not give the hash" in error.cause
    assert "come together" in refusal(re.sub("salt .*", "", LONG)).cause


def test_an_agreed_finish_with_the_lead_shared_has_no_winner():
    text = SHORT.replace("rule target 200", "totals 0 240") + "finish agreed"
    game = replay(read_game(text))
    assert (game.totals, game.winner, game.over) == ((240, 240), None, True)


def test_a_long_meld_gives_its_mark_to_each_of_its_moves():
    text = SHORT[: SHORT.index("0 meld")].replace("JH", "XX").replace("8C", "JH")
    game = replay(read_game(text.replace("XX", "8C") + "0 meld 8C 8D 8H 8S (stand-in)"))
    assert game.marks == ((None, "stand-in", "stand-in"),)


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    path = tmp_path / "huge.rummy"
    with path.open("wb") as file:
        file.truncate(MAX_BYTES * 10)
    with pytest.raises(GameFileError, match="at most 4 MB"):
        load_game(path)


def test_the_command_prints_scores_for_people_and_for_programs():
    text = run_replay(FIXTURE).stdout
    assert f"{max(TOTALS):,}." in text
    assert "published before the cut: 3 of 3" in text
    summary = json.loads(run_replay(FIXTURE, "--json").stdout)
    assert (summary["totals"], summary["winner"]) == (list(TOTALS), WINNER)


def test_the_command_keeps_a_name_from_commanding_the_terminal(tmp_path):
    path = tmp_path / "game.rummy"
    path.write_text(SHORT.replace("Zoë", "\\u001b[2J[red]Z"), encoding="utf-8")
    text = run_replay(path).stdout
    assert "\x1b" not in text
    assert "[2J[red]Z won, with 240." in text


@pytest.mark.parametrize(("name", "cause"), [("bad", "line 13: "), ("missing", "cannot read")])
def test_the_command_gives_one_line_for_a_bad_file(tmp_path, name, cause):
    (tmp_path / "bad").write_text(SHORT.replace("0 draw", "0 pass"), encoding="utf-8")
    done = run_replay(tmp_path / name)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    assert cause in done.stderr


def test_a_fault_is_told_in_the_readers_language():
    with pytest.raises(GameFileError) as caught:
        read_game("rummy5000 game 1\nplayer uno Ana")
    told = render(caught.value.message, language_for("es"))
    assert told == "línea 2: se esperaba un número entero, pero hay 'uno'"
