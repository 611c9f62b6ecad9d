"""Whatever they are given, the rules file and link readers have rules or their own error."""

from urllib.parse import urlencode

from hypothesis import given
from hypothesis import strategies as st

from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.records.rules_entries import NamedRules, clean_name
from rummy5000.records.rules_file import RulesFileError, read_rules, write_rules
from rummy5000.records.rules_link import read_query, rules_link
from rummy5000.records.text import printable
from support.house_rules import any_rules, seeded

PIECES = [*"[]{}\"',.=#:-_\\ \n", '"""', "1", "2", "2500", "true", "NO", "auto", "J", "quick"]
PIECES += ["1e999", "nan", "1979-05-27", "9" * 5000, "²", "٣", "\\u001b", "\\ud800", "\x1b", "null"]

keys = st.sampled_from([*OPTIONS, "name", "preset", "version"]) | st.text(max_size=8)
values = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=8)
entries = st.lists(st.tuples(keys, values), min_size=1, max_size=3)
names = st.text(max_size=40).filter(lambda name: printable(name) == name).map(clean_name)


def read_or_refuse(read, source, own_error):
    try:
        named = read(source)
    except own_error as error:
        message = str(error)
    else:
        assert read_rules(write_rules(named).encode()) == named
        return
    assert printable(message) == message
    assert len(message) < 300


@seeded
@given(any_rules, names)
def test_any_rules_come_back_from_a_file_and_from_a_link(rules, name):
    named = NamedRules(rules, name)
    assert read_rules(write_rules(named).encode()) == named
    assert read_query(rules_link(rules, name).partition("?")[2]) == named


@seeded
@given(st.binary(max_size=60))
def test_any_bytes(data):
    read_or_refuse(read_rules, data, RulesFileError)


@seeded
@given(entries)
def test_any_lines_json_or_link(entries):
    toml = "\n".join(f"{key} = {value}" for key, value in entries)
    as_json = "{" + ",\n".join(f'"{key}": {value}' for key, value in entries) + "}"
    read_or_refuse(read_rules, toml.encode(), RulesFileError)
    read_or_refuse(read_rules, as_json.encode(), RulesFileError)
    read_or_refuse(read_query, urlencode(entries), RulesError)


@seeded
@given(any_rules, st.integers(0, 5000), st.integers(0, 40), values)
def test_a_damaged_file(rules, at, lost, gained):
    text = write_rules(NamedRules(rules, "Ours"))
    read_or_refuse(read_rules, (text[:at] + gained + text[at + lost :]).encode(), RulesFileError)
