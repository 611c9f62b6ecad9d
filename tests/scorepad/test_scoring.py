from random import Random

import pytest

from rummy5000 import Round, Rules
from rummy5000.records.pack import rank_of
from rummy5000.scorepad.changes import Tapped, Totals
from rummy5000.scorepad.scoring import add_up, queries, scores_of

NAMES = ("Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
PENALTY = Rules.preset("penalty")


def played_out(rules, players, seed):
    rng = Random(seed)
    round_ = Round.shuffled(players=players, dealer=0, seed=seed, rules=rules)
    while not round_.over:
        moves = round_.legal_moves()
        plays = [move for move in moves if str(move).startswith(("meld", "lay", "rummy"))]
        round_.play(rng.choice(plays or moves))
    return round_


def as_tapped(round_):
    """The finished round as a scorer would read it off the table."""
    views = [round_.view(seat) for seat in range(round_.view(0).players)]
    table = views[0]
    melded = [[] for _ in views]
    for meld in table.melds:
        for place, laid in enumerate(meld.cards):
            low = meld.kind == "run" and place == 0 and rank_of(laid.card) == "A"
            melded[laid.owner].append("low-A" if low else rank_of(laid.card))
    return Tapped(
        wild=rank_of(table.extra_card or table.upcards[table.dealer]),
        melded=melded,
        left=[[rank_of(card) for card in view.hand] for view in views],
        went_out=table.went_out,
    )


@pytest.mark.parametrize(
    "rules",
    [
        Rules(),
        PENALTY,
        Rules.preset("jokers"),
        Rules.preset("twenty-five-hundred").replace(last_turns="everyone"),
        Rules(value_low_ace=3, value_wild_ace=200, always_wild=["2"], deduct_hand=True),
        Rules(wild_from="extra_card", steal_credit="thief", value_low=7, jokers=1, value_joker=1),
    ],
    ids=repr,
)
def test_a_real_round_scores_as_the_engine_scored_it_and_is_never_queried(rules):
    for seed in range(14):
        players = 2 + seed % 7
        round_ = played_out(rules, players, seed)
        tapped = as_tapped(round_)
        assert scores_of(tapped, rules) == tuple(round_.scores())
        for entry in (
            tapped,
            Totals(scores=round_.scores()),
            Totals(scores=round_.scores(), wild=tapped.wild),
        ):
            assert queries(entry, NAMES[:players], rules) == []


@pytest.mark.parametrize(
    ("rules", "went_out", "sums"),
    [
        (Rules(), 0, [(210, 115, 0, 325), (15, 0, 0, 15)]),
        (Rules(), None, [(210, 0, 0, 210), (15, 0, 0, 15)]),
        (PENALTY, 0, [(210, 0, 0, 210), (15, 0, 115, -100)]),
        (Rules(value_low_ace=5), 0, [(115, 115, 0, 230), (15, 0, 0, 15)]),
    ],
)
def test_tapped_cards_are_itemised(rules, went_out, sums):
    entry = Tapped(
        wild="7",
        melded=[["low-A", "2", "3", "7"], ["9", "9", "9"]],
        left=[[], ["A", "K", "4"]],
        went_out=went_out,
    )
    assert [tuple(vars(line).values()) for line in add_up(entry, rules)] == sums


@pytest.mark.parametrize(
    ("rules", "entry", "query"),
    [
        (Rules(), Totals(scores=(42, 0)), "Ann has 42, but every card is worth a multiple of 5."),
        (Rules(), Totals(scores=(5, -5)), "Bob has -5, but nothing is deducted"),
        (Rules(), Totals(scores=(1105, 0)), "all the cards together are worth 1,100"),
        (Rules(), Totals(scores=(725, 0), wild="A"), "all the cards together are worth 720"),
        (Rules(), Totals(scores=(600, 600)), "These come to 1,200, but all the cards are worth"),
        (PENALTY, Totals(scores=(-600, -600)), "These come to -1,200"),
        (Rules(value_low=15), Totals(scores=(5, 0)), "Ann has 5, but no cards add up to that."),
        (Rules(), Totals(scores=(5, 0), wild="JK"), "a joker, but these rules have none"),
        (
            Rules(),
            Tapped(wild="7", melded=[["A", "low-A"], ["A"] * 2], left=[["A"], []]),
            "That makes 5 aces, but the cards in play have 4.",
        ),
        (Rules(), Tapped(wild="7", melded=[["JK"] * 2, []], left=[[], []]), "have no jokers"),
        (Rules(twos=False), Tapped(wild="7", melded=[["2"], []], left=[[], []]), "have no 2s"),
        (Rules(twos=False), Totals(scores=(5, 0), wild="2"), "a 2, but these rules have none"),
        (Rules(twos=False), Totals(scores=(1085, 0)), "all the cards together are worth 1,080"),
        (
            Rules(),
            Tapped(wild="7", melded=[[], []], left=[[], ["2"]], went_out=1),
            "Bob went out, but has cards left in hand.",
        ),
    ],
)
def test_what_cannot_have_happened_is_queried_with_the_reason(rules, entry, query):
    [found] = queries(entry, NAMES[:2], rules)
    assert query in str(found)


def test_a_second_pack_doubles_what_is_possible():
    entry = Totals(scores=(2200, 0, 0, 0, 0))
    assert queries(entry, NAMES[:5], Rules()) == []
