"""The check on the catalogues, held against small sources and languages of its own."""

import runpy
from pathlib import Path

import pytest

SCRIPT = runpy.run_path(str(Path(__file__).parents[2] / "scripts/catalogues.py"))
GREETING = (None, "Hello, {name}.", "")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.py", 'x = t("Hello, " "{name}.", name=tn("a", "b", len(c), d=tc("e", "f")))'),
        ("a.js", '// t("no")\nt("Hello, " + "{name}.", { name: `${tn("a", "b", tc("e", "f"))}` })'),
        ("a.html", '{{ t("Hello, {name}.", name=tn("a", "b", 2, d=tc("e", "f"))) }}'),
    ],
)
def test_calls_are_found_inside_one_another(tmp_path, name, source):
    (tmp_path / "part").mkdir()
    (tmp_path / "part" / name).write_text(source)
    assert set(SCRIPT["extract"](tmp_path)["part"]) == {GREETING, (None, "a", "b"), ("e", "f", "")}


@pytest.mark.parametrize(
    ("translation", "keys", "fault"),
    [
        ("Salut, {name}.", [GREETING], None),
        ("", [GREETING], "not translated"),
        ("Salut, {nom}.", [GREETING], "other placeholders"),
        ("Salut, {name}}.", [GREETING], "other placeholders"),
        ("Salut, {name}.", [], "stale"),
        ("Salut, {name}.", [GREETING, (None, "New", "")], "stale"),
    ],
)
def test_a_missing_stale_or_broken_translation_is_a_fault(tmp_path, translation, keys, fault):
    (folder := tmp_path / "fr").mkdir()
    SCRIPT["catalogue"](folder, {GREETING: False}, {GREETING: [translation]}).save(
        folder / "part.po"
    )
    faults = list(SCRIPT["review"](folder, {"part": dict.fromkeys(keys, False)}, [], write=False))
    assert (fault in faults[0]) if fault else not faults
