from hashlib import sha256
from random import Random

import pytest

from rummy5000 import Round
from rummy5000.bots import LEVELS, create_bot
from rummy5000.bots.search import turns as search
from support.decks import play, stacked_round
from support.random_play import positions, random_round


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr(search, "MOST_PLAYOUTS", 200)


def played_out(round_, level, seed=0, **options):
    bots = [create_bot(level, seed + seat, **options) for seat in range(round_.players)]
    while not round_.over:
        view = round_.view(round_.to_move)
        move = bots[view.seat].choose(view)
        assert move in view.legal_moves
        round_.play(move)
    return [str(move) for _, move in round_.moves]


def turn(level, round_):
    """The moves of the seat to move, until another must decide."""
    bot, seat, moves = create_bot(level, seed=1), round_.to_move, []
    while round_.to_move == seat:
        moves.append(bot.choose(round_.view(seat)))
        round_.play(moves[-1])
    return [str(move) for move in moves]


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", range(2, 9))
def test_plays_listed_moves_to_the_end_under_any_house_rules(level, players):
    for seed in range(1 if level in ("strong", "expert") else 4):
        assert played_out(random_round(Random(f"{players} {seed}"), players), level)


@pytest.mark.parametrize("level", LEVELS)
def test_takes_over_any_position(level):
    rng = Random(level)
    for players in (2, 5):
        for round_ in positions(random_round(rng, players), rng):
            view = round_.view(round_.to_move)
            assert create_bot(level, 1, think_ms=1).choose(view) in view.legal_moves


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_fixes_the_moves(level):
    first, second = (played_out(Round.shuffled(2, seed=3), level, seed=5) for _ in range(2))
    assert first == second


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="Choose from random, beginner"):
        create_bot("hard")
    with pytest.raises(ValueError, match="think_ms"):
        create_bot("expert", think_ms=0)
    with pytest.raises(ValueError, match="the seat to move"):
        create_bot("easy").choose(Round.shuffled(2, dealer=0).view(0))


def test_easy_takes_only_a_top_card_that_melds_and_discards_its_cheapest_loose_card():
    hand = "5C 9D 9H 6C KD 2H"
    assert turn("easy", stacked_round(hand, "7S", pile="9C")) == [
        "take 1",
        "meld 9C 9D 9H",
        "discard 2H",
    ]
    assert turn("easy", stacked_round(hand, "7S", pile="AD"))[0] == "draw"


def with_a_wild_to_steal():
    """The player who laid it is about to go out."""
    moves = "draw; meld 8H 8D 7D; discard 3C; draw"
    return stacked_round("3C 8H 8D JC", "7S 8C 2D 5H KD 10C 4S QH", stock="7D 5D", moves=moves)


def test_easy_never_steals():
    assert turn("easy", with_a_wild_to_steal())[0] == "lay 8C m1"


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_steals(level):
    assert "steal 8C m1.3" in turn(level, with_a_wild_to_steal())


@pytest.mark.parametrize("level", ["medium", "expert"])
def test_digs_for_aces(level):
    moves = "draw; discard JC; draw; discard 3D"
    round_ = stacked_round("4C AD AH 9H 6S", "7S", pile="AC", stock="JC 3D", moves=moves)
    assert turn(level, round_)[:2] == ["take 3", "meld AC AD AH"]


@pytest.mark.parametrize("level", ["medium", "expert"])
@pytest.mark.parametrize(("taken", "discards_the_ace"), [("AH", False), ("5H", True)])
def test_does_not_feed_aces_to_a_player_seen_to_hold_two(level, taken, discards_the_ace):
    """With aces this cheap, a lone one is the natural discard, until a second has been seen."""
    hands = ("AD 7D 3C", "4S AC 9H 9D 7C")
    round_ = stacked_round(*hands, pile=taken, stock="7H", value_ace=5, deal_ace=2)
    play(round_, "take 1; discard 7D; draw; meld 4S=9 9H 9D")
    assert ("discard AC" in turn(level, round_)) == discards_the_ace


@pytest.mark.parametrize("level", ["medium", "expert"])
@pytest.mark.parametrize(("totals", "goes_out"), [([4990, 4900], True), ([4950, 4995], False)])
def test_goes_out_to_win_the_game_and_not_to_lose_it(level, totals, goes_out):
    hands = ("2C 3C 4C", "7S 9H 9D 9C KD")
    round_ = stacked_round(*hands, stock="JD QC 6H", totals=totals, going_out_bonus=False)
    play(round_, "draw; discard JD; draw; meld 9H 9D 9C; discard KD; draw")
    turn(level, round_)
    assert round_.over == goes_out


@pytest.mark.parametrize(
    ("level", "better", "worse"), [("steady", "medium", "easy"), ("strong", "expert", "medium")]
)
def test_a_level_between_two_others_plays_now_as_one_and_now_as_the_other(level, better, worse):
    rng = Random(1)
    views = (each.view(each.to_move) for each in positions(Round.shuffled(2, seed=1), rng))
    for view in views:
        either = {create_bot(each).choose(view) for each in (better, worse)}
        if len(either) == 2:
            break
    assert len(either) == 2
    assert {create_bot(level, seed).choose(view) for seed in range(8)} == either


def test_easy_is_the_baseline_and_never_changes():
    rounds = [Round.shuffled(2 + seed % 7, seed=seed) for seed in range(20)]
    moves = [played_out(round_, "easy") for round_ in rounds]
    assert sha256(repr(moves).encode()).hexdigest()[:16] == "b5b7d647cfd415d8"
