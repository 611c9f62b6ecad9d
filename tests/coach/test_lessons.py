"""Every lesson can be played to its end under any rules, and says only what is true of them."""

import re
from itertools import combinations

import pytest
from hypothesis import given, settings

from rummy5000 import Round, Rules
from rummy5000.engine import choices
from rummy5000.engine.core.cards import RANKS, tidy
from rummy5000.learn.lessons.course import course, lesson_named
from rummy5000.learn.lessons.lesson import LEARNER
from rummy5000.learn.lessons.teacher import caption, objection
from support.house_rules import any_rules, seeded

NAMES = ["deal", "melds", "pickup", "steal", "rummy", "floating", "going-out"]


class Sitting:
    """A lesson with no table: the partner follows the script, and lets every discard go."""

    def __init__(self, name, rules=None):
        rules = rules or Rules()
        self.name = name
        self.lesson = lesson_named(name, rules)
        self.round = Round(2, self.lesson.dealer, self.lesson.deck, rules)
        self.script = list(self.lesson.script)
        self.read = []
        self.let_partner_play()

    @property
    def caption(self):
        return caption(self.name, self.round.view(LEARNER))

    @property
    def finished(self):
        return self.caption["done"] == self.caption["tasks"]

    def let_partner_play(self):
        while self.round.to_move not in (LEARNER, None):
            assert not self.round.offered, "the learner was led to discard a card that fits"
            if self.finished and not self.script:
                break
            self.round.play(self.script.pop(0))
        self.read += [f"{page['why']} {page['how']}" for page in self.caption["pages"]]

    def pointed_at(self):
        """The moves of someone who goes only by the caption's last word and what it points at."""
        point, how = self.caption["point"], str(self.caption["pages"][-1]["how"])
        if point["stock"]:
            return ["draw"]
        if point["depth"]:
            return [f"take {point['depth']}"]
        if "Rummy!" in how:
            return [str(self.round.calls()[0])]
        found = choices.with_cards(self.round, point["cards"])
        if "Discard" in how:
            return [str(found.discard)]
        plays = [play for play in found.plays if play.meld in point["melds"] or not point["melds"]]
        plays = [play for play in plays if play.kind == "steal"] if "the steal" in how else plays
        return [str(move) for move in plays[0].moves]

    def objection(self, *moves):
        reason = objection(self.name, self.round, moves)
        return reason and str(reason)

    def play(self, *moves):
        assert self.objection(*moves) is None
        for move in moves:
            self.round.play(move)
        self.let_partner_play()

    def follow(self, steps=None):
        for _ in self.lesson.tasks[self.caption["done"] :][:steps]:
            self.check_named_cards_are_in_sight()
            self.play(*self.pointed_at())
        return self

    def check_named_cards_are_in_sight(self):
        view = self.round.view(LEARNER)
        laid = [name for m in view.melds for c in m.cards for name in (c.card, c.stands_for)]
        in_sight = {*view.hand, *view.pile, *view.upcards, view.extra_card, *laid}
        for page in self.caption["pages"]:
            for card in re.findall(r"\w+[♣♦♥♠]", str(page["how"])):
                assert tidy(card) in in_sight


def words(name, **house_rules):
    return " ".join(Sitting(name, Rules(**house_rules)).follow().read)


def play_every_lesson(rules):
    for lesson in course(rules):
        sitting = Sitting(lesson.name, rules).follow()
        assert sitting.finished
        assert not sitting.script
    assert sitting.round.view(LEARNER).went_out == LEARNER


@settings(seeded, max_examples=40)
@given(any_rules)
def test_the_course_can_be_followed_under_any_rules(rules):
    play_every_lesson(rules)


def test_the_course_can_be_followed_whichever_ranks_are_always_wild():
    for ranks in (*combinations(RANKS, 1), *combinations(RANKS, 2)):
        play_every_lesson(Rules(always_wild=ranks, all_wild_melds=False, wild_from="extra_card"))


@pytest.mark.parametrize("changes", [{}, {"runs": True}, {"runs": True, "upcard_counts": False}])
def test_the_course_can_be_followed_with_few_ranks_to_cast_it_from(changes):
    rules = Rules.preset("twenty-five-hundred").replace(last_card="float", packs=1, **changes)
    for ranks in combinations([rank for rank in RANKS if rank != "2"], 2):
        play_every_lesson(rules.replace(always_wild=ranks, set_limit=True))


@pytest.mark.parametrize("name", NAMES)
def test_no_move_that_a_lesson_lets_through_leaves_the_learner_stuck(name):
    tried = 0
    for step in range(len(lesson_named(name, Rules()).tasks)):
        for move in map(str, Sitting(name).follow(step).round.legal_moves()):
            sitting = Sitting(name).follow(step)
            if reason := sitting.objection(move):
                assert reason.endswith((".", "!"))
            else:
                sitting.play(move)
                assert sitting.follow().finished
                tried += 1
    assert tried


def test_the_standard_course_is_short_enough_for_five_minutes():
    lessons = course(Rules())
    assert [lesson.name for lesson in lessons] == NAMES
    assert sum(len(words(name).split()) for name in NAMES) < 600
    assert sum(len(lesson.tasks) for lesson in lessons) < 25


def test_a_rule_that_is_not_played_has_no_lesson():
    rules = Rules(steal="off", rummy_call=False, last_card="forbid")
    assert [lesson.name for lesson in course(rules)] == ["deal", "melds", "pickup", "going-out"]
    pickup = Sitting("pickup", rules).caption
    assert (pickup["number"], pickup["lessons"], pickup["next"]) == (3, 4, "going-out")


@pytest.mark.parametrize(
    ("name", "house_rules", "standard", "changed"),
    [
        ("deal", {"wild_from": "extra_card"}, "his 6♠ makes", "his extra 6♣ makes"),
        ("deal", {"always_wild": ["6"], "jokers": 1}, "every 6", "6s and jokers are always wild"),
        ("melds", {"value_wild": 50}, "The wild alone scored 100", "The wild alone scored 50"),
        ("pickup", {"top_discard": "meld"}, "you may keep it", "Even if you take only the top"),
        ("pickup", {"always_wild": ["A"]}, "three aces", "three kings"),
        ("steal", {"stolen_wild": "keep"}, "must go back", "You may keep a stolen wild"),
        ("steal", {"steal_credit": "thief"}, "Max scores the 3♥", "You also score the 3♥"),
        ("rummy", {"caller_may_meld": True}, "A caller then discards", "may play other cards"),
        ("rummy", {"after_rummy": "caller"}, "whoever was next", "the caller’s left"),
        ("deal", {"upcard_counts": True}, "how many more", "in all. Your 5♦ brought you 4 more"),
        ("melds", {"runs": False}, "make a run", "third card of a set"),
        ("pickup", {"pickup_pair": True}, "you may keep it", "must already hold two cards"),
        ("going-out", {"last_turns": "everyone"}, "which ends the round", "has one last turn"),
        ("going-out", {"target": 2500}, "reaches 5,000", "reaches 2,500"),
        ("going-out", {"rounds": 5}, "until someone reaches", "leads after 5 rounds wins"),
        ("going-out", {"value_ace": 15}, "300 points", "45 points"),
        (
            "going-out",
            {"going_out_bonus": False, "deduct_hand": True},
            "every card left in Max’s hand",
            "Max loses the value of his hand",
        ),
    ],
)
def test_captions_follow_the_rules_in_force(name, house_rules, standard, changed):
    usual, own = words(name), words(name, **house_rules)
    assert standard in usual
    assert changed not in usual
    assert changed in own
    assert standard not in own


@settings(seeded, max_examples=20)
@given(any_rules)
def test_the_points_that_a_caption_claims_are_the_engines(rules):
    for name in ("melds", "pickup"):
        sitting = Sitting(name, rules).follow()
        assert sitting.read[-1].startswith(f"{sitting.round.view(LEARNER).points[0]:,} point")


@pytest.mark.parametrize(
    ("name", "step", "move", "reason"),
    [
        ("deal", 0, "take 1", "You may take from the pile. But the card that you need is on"),
        ("melds", 1, "meld 2H 6S 4H", "That is a good meld. But first meld the K♥, K♦ and K♠"),
        ("melds", 1, "discard KH", "That discard would end your turn. But first meld"),
        ("pickup", 1, "discard AD", "You could, but you will want the A♦ in a moment."),
        ("pickup", 2, "draw", "You may always draw. But the A♥ at the bottom of the pile"),
        ("pickup", 2, "take 1", "You may take from the pile. But the A♥ at the bottom"),
        ("rummy", 0, "pass", "You may let it go. But the A♣ is yours for the asking."),
        ("rummy", 1, "discard 6S", "Keep your wild: it stands for any card, and scores 100"),
        ("floating", 1, "meld 2H 3H 4H", "first meld the 2♥, 3♥, 4♥ and 5♥, all together."),
    ],
)
def test_another_move_gets_a_kind_reason(name, step, move, reason):
    assert reason in Sitting(name).follow(step).objection(move)


def test_after_a_lesson_the_round_may_be_played_out():
    sitting = Sitting("melds").follow()
    assert all(sitting.objection(str(move)) is None for move in sitting.round.legal_moves())


def test_a_table_whose_lesson_no_longer_exists_is_left_alone():
    round_ = Round.shuffled(2, dealer=1, seed=1)
    assert caption("gone", round_.view(LEARNER)) is None
    assert objection("gone", round_, ["draw"]) is None
