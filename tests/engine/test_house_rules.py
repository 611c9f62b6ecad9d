"""The options' descriptions and the rulebook say what the engine does."""

from dataclasses import fields
from itertools import combinations
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings

from rummy5000 import Round, Rules
from rummy5000.engine.core.cards import RANKS
from rummy5000.engine.errors import RulesError
from rummy5000.engine.rules import PRESETS, STANDARD, house_rules
from rummy5000.engine.rules.option_kinds import Cards, written
from rummy5000.engine.rules.options import GROUPS, OPTIONS
from rummy5000.engine.rules.questions import QUESTIONS, nearest_preset
from rummy5000.engine.scoring import card_value
from rummy5000.narration.rulebook import rulebook
from rummy5000.words import in_turn
from support.house_rules import any_rules, seeded

PAGE = Path(__file__).parents[2] / "docs/house-rules.md"


def sentences(rules):
    book = rulebook(rules)
    said = [s for chapter in book for passage in chapter.passages for s in passage.sentences]
    return said + [worth.sentence for chapter in book for worth in chapter.values]


def test_every_house_rule_is_described_and_its_standard_value_is_allowed():
    assert {field.name for field in fields(Rules)} == set(OPTIONS)
    assert Rules(**STANDARD.as_dict()) == STANDARD


@settings(seeded, max_examples=60)
@given(any_rules)
def test_the_rulebook_marks_exactly_what_differs_from_standard(rules):
    marked = {sentence.text for sentence in sentences(rules) if sentence.house}
    assert marked == set(house_rules.differences(rules))


def test_the_rulebook_is_silent_about_what_is_not_played():
    def text(rules):
        return " ".join(str(sentence.text) for sentence in sentences(rules))

    plain = Rules(steal="off", rummy_call=False, last_card="forbid", stolen_wild="keep")
    for words in ("stolen", "steal wilds", "caller", "float"):
        assert words in text(STANDARD)
        assert words not in text(plain)


def test_the_pictures_badge_every_card_that_is_always_wild():
    for ranks in combinations(RANKS, 2):
        rules = Rules(always_wild=ranks, value_low=1, value_high=2, value_ace=3, value_wild=4)
        for chapter in rulebook(rules):
            parts = [part for passage in chapter.passages for part in passage.picture]
            for group in (part for part in parts if isinstance(part, Cards)):
                assert all(card in group.wild for card in group.cards if card[:-1] in ranks)
            for worth in chapter.values:
                wild_ranks = [*ranks, *(card[:-1] for card in worth.cards.wild)]
                values = {card_value(card, rules, wild_ranks) for card in worth.cards.cards}
                assert values == {worth.points}


def test_rules_that_make_no_game_are_refused():
    worthless = Rules(value_low=0, value_high=0, value_ace=0, value_wild=0, value_wild_ace=0)
    with pytest.raises(RulesError, match="No card scores anything"):
        house_rules.check_playable(worthless)
    house_rules.check_playable(worthless.replace(jokers=1))
    with pytest.raises(RulesError, match="One pack serves up to four players, not 5"):
        house_rules.check_playable(Rules(packs=1), players=5)


def test_customs_are_tidied_and_limited():
    typed = "  Loser\twashes up \r\n\n\x1b[31mNo | talk\u202eing\n"
    assert Rules(customs=typed).customs == "Loser washes up\n[31mNo | talk ing"
    for too_much in ("x" * 301, "a\nb\nc\nd\ne\nf", 7):
        with pytest.raises(RulesError, match="up to 5 lines and 300 characters"):
            Rules(customs=too_much)


def test_customs_are_marked_as_not_enforced_and_change_nothing_in_play():
    rules = Rules(customs="Loser washes up | dries\n{No} talking")
    assert [str(text) for text in house_rules.differences(rules)] == [
        "Customs, which the game does not enforce: “Loser washes up | dries”, “{No} talking”"
    ]
    round_ = Round.shuffled(2, seed=1, rules=rules)
    assert round_.legal_moves() == Round.shuffled(2, seed=1).legal_moves()
    assert Round.from_text(round_.to_text()).rules == rules


@pytest.mark.parametrize("name", [name for name in PRESETS if name != "double-aces"])
def test_the_questions_lead_a_family_to_the_preset_that_it_plays(name):
    rules = Rules.preset(name)
    answers = [next(a for a in question.answers if a.describes(rules)) for question in QUESTIONS]
    assert len(answers) <= 8
    assert nearest_preset(answers) == (name, rules)


def test_whatever_the_answers_the_rules_agree_with_them():
    rng = Random(1)
    for _ in range(200):
        answers = [rng.choice(question.answers) for question in QUESTIONS if rng.random() < 0.8]
        _, rules = nearest_preset(answers)
        assert all(answer.describes(rules) for answer in answers)
    assert nearest_preset([]) == ("standard", STANDARD)


def test_the_risk_of_a_misdeal():
    assert house_rules.misdeal_risk(STANDARD) == []
    assert house_rules.misdeal_risk(Rules(deal_ace=15)) == [4, 7, 8]


def tables_of_options():
    lines = []
    for group in GROUPS:
        lines += [f"### {group.title}", "", "| Key | Value | Meaning |", "|---|---|---|"]
        for option in group.options:
            standard = getattr(STANDARD, option.key)
            for value in option.values if option.kind == "choice" else [standard]:
                shown = f"`{written(value)}`"
                if getattr(option, "follows", None):
                    shown = f"as `{option.follows}`"
                meaning = str(option.sentence(value))
                if option.kind != "choice":
                    meaning += f" May be {option.allowed}."
                first = option.kind != "choice" or value == option.values[0]
                key = f"`{option.key}`" if first else ""
                lines.append(
                    f"| {key} | {f'**{shown}**' if value == standard else shown} | {meaning} |"
                )
        lines.append("")
    return "\n".join(lines)


def table_of_presets():
    said = {name: in_turn(*house_rules.differences(Rules.preset(name))) for name in PRESETS}
    rows = (f"| `{name}` | {str(text) or 'Nothing.'} |\n" for name, text in said.items())
    return "| Preset | What differs from standard |\n|---|---|\n" + "".join(rows)


@pytest.mark.parametrize("tables", [tables_of_options, table_of_presets])
def test_the_docs_are_in_step_with_the_descriptions(tables):
    print(tables())  # shown on a failure, to be pasted into the page
    assert tables() in PAGE.read_text(encoding="utf-8")
