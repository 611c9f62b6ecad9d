"""Rules files and links, as the program writes them and as people type them."""

import codecs
import json
import tomllib
from pathlib import Path

import pytest

from rummy5000 import Rules
from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.records.game_file import GameRecord, Player, read_game, write_game
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_file import (
    MAX_BYTES,
    RulesFileError,
    load_rules,
    read_rules,
    write_rules,
)
from rummy5000.records.rules_link import read_query, rules_link
from support.commands import run_command

FIXTURE = Path(__file__).parents[1] / "fixtures/v1/house-rules.toml"
SUNDAY = NamedRules(
    Rules(
        target=2500,
        jokers=1,
        deal_faces=[11, 12, 13],
        always_wild=["2"],
        value_low_ace=15,
        value_wild_ace=200,
        steal="exact",
        deduct_hand=True,
    ),
    "Zoë’s Sunday rules",
)
CLEAN = (
    'name = "Café"\ntarget = 2500\nsteal = "either_end"\nrummy_call = false\nalways_wild = ["J"]\n'
)
CAFE = NamedRules(Rules(target=2500, rummy_call=False, always_wild=["J"]), "Café")


def test_a_version_1_file_and_link_keep_their_meaning():
    assert load_rules(FIXTURE) == SUNDAY
    link = (
        "name=Zo%C3%AB%E2%80%99s+Sunday+rules&target=2500&jokers=1&value_wild_ace=200&steal=exact"
        "&deduct_hand=true&deal_faces=11,12,13&always_wild=2&value_low_ace=15"
    )
    assert read_query(link) == SUNDAY
    assert rules_link(SUNDAY.rules, SUNDAY.name) == f"/rules?{link}"


def test_a_written_file_is_plain_toml_with_every_rule():
    written = write_rules(SUNDAY)
    assert all(f"{key} = " in written for key in OPTIONS)
    assert set(tomllib.loads(written)) == {*OPTIONS, "name", "version"}


@pytest.mark.parametrize(
    "typed",
    [
        'Customs = """\r\nDealer: buys the tea\r\n[no phones] # ever\r\n"""\r\ntarget = 2500',
        'customs = ["Dealer: buys the tea", "[no phones] # ever"]\ntarget = 2500',
    ],
)
def test_customs_may_take_several_lines(typed):
    customs = "Dealer: buys the tea\n[no phones] # ever"
    assert read_rules(typed.encode()).rules == Rules(target=2500, customs=customs)


@pytest.mark.parametrize("customs", ["🎲" * 300, "." * 300, 'Say “Out!”, or "out" \\ #1\nYES\n12'])
def test_any_customs_survive_a_file_a_link_and_a_game_file(customs):
    named = NamedRules(Rules(customs=customs), "🎲" * 60)
    assert read_rules(write_rules(named).encode()) == named
    assert read_query(rules_link(named.rules, named.name).partition("?")[2]) == named
    record = GameRecord((Player("Ann"), Player("Bo")), named.rules)
    assert read_game(write_game(record).encode()).rules == named.rules


def test_a_low_ace_follows_an_ace_that_is_edited_in_a_written_file():
    edited = write_rules(NamedRules(Rules())).replace("\nvalue_ace = 100", "\nvalue_ace = 15")
    assert read_rules(edited.encode()).rules.value_low_ace == 15


@pytest.mark.parametrize(
    "saved",
    [
        codecs.BOM_UTF8 + CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.upper().replace("CAFÉ", "Café").encode(),
        CLEAN.lower().replace("café", "Café").encode(),
        CLEAN.replace('"', "”").encode(),
        f"```toml\n{CLEAN}```\n".encode(),
        f"[house rules]\n{CLEAN}".encode(),
        "Name: Café\n Target = 2,500 # ours\nRummy-Call = No\nalways wild = j".encode(),
        CLEAN.replace('"either_end"', "Either End").encode(),
        json.dumps({"name": "Café", **CAFE.rules.as_dict()}, indent=2).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(saved):
    assert read_rules(saved) == read_rules(CLEAN.encode()) == CAFE


def test_a_preset_is_the_start_wherever_it_stands():
    named = read_rules(b'jokers = 1\npreset = "Jokers"')
    assert named.rules == Rules.preset("jokers").replace(jokers=1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\ntraget = 2500", "Line 2: There is no house rule 'traget'. Did you mean target?"),
        ("steal = 'often'", 'Line 1: steal must be "either_end", "exact" or "off", not \'often\'.'),
        ("target = 2.500", "Line 1: target must be a whole number from 100 to 100000, not 2.5."),
        ("jokers = true", "Line 1: jokers must be 0, 1 or 2, not True."),
        ("deal_faces = [10, 10]", "three whole numbers from 1 to 15, for J, Q and K"),
        ("always_wild = [2, 3, 4]", "a list of up to two different ranks"),
        ("target = 500\nTARGET = 600", "Line 2: target is already set on line 1."),
        ("target =", "Line 1: target has no value."),
        ("preset = 'fast'", "There is no preset 'fast'. Choose from standard, quick,"),
        ("version = 2\nnew_rule = 1", "Line 1: These rules are in version 2 of the format"),
        ("jokers = 1\nwe play to 2500", "Line 2: Cannot read 'we play to 2500'."),
        ("always_wild = [2,", "never closed"),
        (f"name = '{'x' * 61}'", "at most 60 characters"),
        ('name = "\\u001b[2J"', "a character that cannot be shown"),
        ("\n".join(f"{key} = 0" for key in OPTIONS if "value" in key), "No card scores anything"),
        ("", "There are no rules in this file."),
        ("PK\x03\x04\0\0", "This is not a text file."),
        pytest.param("target = " + "[" * 5000, "too deeply nested", id="nested"),
        pytest.param("#" * (MAX_BYTES + 1), "too large for a rules file", id="large"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(RulesFileError) as refusal:
        read_rules(text.encode())
    assert message in str(refusal.value)


def test_a_link_survives_what_chat_apps_add_but_not_a_misspelling():
    assert read_query("target=2500&utm_source=chat&fbclid=x").rules == Rules(target=2500)
    with pytest.raises(RulesError, match="Did you mean target"):
        read_query("tagret=2500")


def test_the_command_prints_the_rules_in_words():
    printed = " ".join(run_command("rules", FIXTURE).stdout.split())
    assert printed.startswith("5000 Rummy: Zoë’s Sunday rules Different from standard - The game")
    assert "a face-up jack counts as 11, a queen as 12 and a king as 13." in printed


def test_the_command_prints_json_and_toml():
    assert (
        json.loads(run_command("rules", "Quick", "--json").stdout) == Rules(target=1500).as_dict()
    )
    assert read_rules(run_command("rules", FIXTURE, "--toml").stdout.encode()) == SUNDAY


def test_the_command_names_a_mistake(tmp_path):
    (tmp_path / "ours.toml").write_text("jokers = 3")
    for source, message in [
        ("ours.toml", "ours.toml: Line 1: jokers must be 0, 1 or 2, not 3."),
        ("quik", "quik is neither a preset nor a file. The presets are standard, quick,"),
    ]:
        done = run_command("rules", source, cwd=tmp_path)
        assert (done.returncode, done.stdout) == (1, "")
        assert done.stderr.startswith(f"rummy5000: {message}")
