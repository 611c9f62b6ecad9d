"""What a person types in a turn, and what comes of it."""

import random
import re

import pytest

from rummy5000 import Round, Rules
from rummy5000.records.game_file import Player, load_game, replay
from support.decks import stacked_round
from support.keyboard import ANN_AND_BO, saved

HANDS = ("8H 8D 8S 8C 4H 5H 7S KC 2D", "7C 3S 3D 9H JD QS 10C 6S")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.rummy"


def dealt(moves="", **house_rules):
    return stacked_round(*HANDS, pile="6H", stock="9D 2C AC", moves=moves, **house_rules)


def moves_in(path, seat=0):
    return [move.move for move in load_game(path).rounds[0].moves if move.seat == seat]


def words(output):
    return " ".join(output.split())


@pytest.mark.parametrize(
    ("typed", "moves"),
    [
        (["1"], ["draw"]),
        (["2."], ["take 1"]),
        (["\ufeff  DRAW \r", "Discard K♣"], ["draw", "discard KC"]),
        (["d", "d kc"], ["draw", "discard KC"]),
        (["6h", "6h, 4h, 5h"], ["take 1", "meld 4H 5H 6H"]),
        (["take 6♥", "m 8h 8d 7s*", "s 8c m1"], ["take 1", "meld 8H 8D 7S=8", "steal 8C m1.3"]),
        (["d", "1"], ["draw", "meld 8C 8D 8H", "lay 8S m1"]),
        (["d", "meld 4h 7s 5h", "1"], ["draw", "meld 7S=3H 4H 5H"]),
        (["t", "8h 8d 8s 8c", "undo"], ["take 1"]),
        (["t", "8h 8d 8s", "u", "u", "d"], ["draw"]),
    ],
)
def test_ways_to_say_a_move(play, path, typed, moves):
    play(saved(path, dealt()), typed=typed)
    assert moves_in(path) == moves


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("dsicard kc", "Did you mean discard?"),
        ("99", "There is no choice 99."),
        ("discard 11c", "'11c' is not a card"),
        ("discard as", "A♠"),
        ("8h 4h kc", "neither a set"),
        ("take 2d", "name one of its cards"),
        ("rummy", "no discard to call"),
        ("undo", "nothing to take back"),
        ("\x1b[2J[red]", r"'\u001b[2j[red]' is not a move"),
        ("meld " + "8h " * 5000, "too long"),
    ],
    ids=lambda text: text[:12],
)
def test_a_mistake_gets_a_reason_and_changes_nothing(play, path, typed, reason):
    output = play(saved(path, dealt("draw")), typed=[typed])
    assert reason in words(output.partition("Play or discard >")[2])
    assert "\x1b" not in output
    assert moves_in(path) == ["draw"]


def test_more_lists_every_legal_move(play, path):
    round_ = dealt("draw")
    listing = play(saved(path, round_), typed=["more"]).partition("> more")[2]
    numbers = re.findall(r"(\d+) (?:meld|\w+[♣♦♥♠])", listing)
    assert sorted(map(int, numbers)) == list(range(1, len(round_.legal_moves()) + 1))


def test_the_others_turns_are_told_without_their_draws(play, path):
    output = words(play(saved(path, dealt()), typed=["d", "d kc"]))
    assert "Ann drew the 9♦." in output
    assert "Ada drew from the stock. Ada melded 3♦, 3♠ and 7♣ (as 3). Ada discarded" in output


def test_redealing_unseen_cards_changes_nothing_on_the_screen(play, path):
    rng, round_ = random.Random(1), Round.shuffled(2, dealer=1, seed=8)
    while len(round_.moves) < 12 or round_.to_move != 0:
        round_.play(rng.choice(round_.legal_moves()))
    redealt = Round.sample(round_.view(0), rng)
    typed = ["table", "more", "log", "scores", "sort", "take 9", "as", "discard 2c 3c"]
    assert redealt.view(1).hand != round_.view(1).hand
    assert play(saved(path, redealt), typed=typed) == play(saved(path, round_), typed=typed)


@pytest.mark.parametrize(("typed", "move"), [("y", "rummy m1"), ("1", "rummy m1"), ("n", "pass")])
def test_a_call(play, path, typed, move):
    round_ = dealt("draw; meld 8H 8D 8S; discard 8C")
    output = play(saved(path, round_, ANN_AND_BO), typed=[typed])
    assert "The 8♣ fits on the table!" in output
    assert "Hand" not in output.partition("Bo, call")[0]
    assert moves_in(path, seat=1) == [move]


def test_a_hint_gives_a_reason_and_a_number_that_plays_it(play, path):
    round_ = stacked_round("2H AD AS", "9C", stock="AC", moves="draw", target=300)
    output = words(play(saved(path, round_), typed=["hint"]))
    reason, number = re.search(r"Hint: (.+?) Type (\d+) to meld A♣ A♦ A♠, discard", output).groups()
    assert reason.startswith("You can go out this turn")
    assert moves_in(path) == ["draw"]

    play(path, typed=["hint", number])
    assert [move.split()[0] for move in moves_in(path)] == ["draw", "meld", "discard"]


def test_floating_is_told_and_explained(play, path):
    round_ = stacked_round("2H 2D 2S", "3C KD 9S 5H", stock="2C JC")
    output = words(play(saved(path, round_), typed=["d", "2h 2d 2s", "1"]))
    assert "1 lay 2♣ m1 (+5, floats)" in output
    assert "Ann laid the 2♣ on the set of 2s. Ann has no cards left, and floats." in output
    assert "You are floating." in output


def test_the_score_is_itemised_by_the_rules_in_force(play, path):
    round_ = stacked_round("2H 2D 2S", "3C KD AS 5H", stock="JC", deduct_hand=True, target=200)
    output = words(play(saved(path, round_), typed=["d", "1", "1"]))
    assert "Ann: 230 Melded +15 [2♦] [2♥] [2♠] Bonus +215" in output
    assert "Ada: -215 Melded nothing In hand -215" in output
    assert "Ann won the game, with 230" in output
    assert replay(load_game(path)).totals == (230, -215)


def test_help_and_rules_follow_the_rules_in_force(play, path):
    typed = ["help", "rules"]
    assert "steal 5h m2" in play(saved(path, dealt()), typed=typed)
    output = play(saved(path, dealt(steal="off", value_ace=15)), typed=typed)
    assert "steal 5h m2" not in output
    assert re.search(r"ace\b.* 15 points", output, re.IGNORECASE)


def test_customs_are_shown_as_text_and_help_has_no_runs_where_there_are_none(play, path):
    round_ = dealt(runs=False, customs="[bold]Gran deals.\nThe loser makes tea.")
    output = words(play(saved(path, round_), typed=["help", "rules"]))
    assert "a new run" not in output
    assert "does not enforce: “[bold]Gran deals.”, “The loser makes tea.”" in output


def test_plain_speaks_in_words(play, path):
    round_ = dealt("draw; meld 8H 8D 7S")
    output = play(saved(path, round_), "--plain", typed=["help", "1", "scores"])
    assert "m1, a set: 8 of hearts, 8 of diamonds, wild 7 of spades as 8." in output
    assert "Your hand: 2 of diamonds, 4 of hearts," in output
    assert not re.search(r"[♣♦♥♠─━▸]|  \w+  |\n\n", output)


def test_any_typing_leaves_a_game_that_replays(play, tmp_path):
    rng = random.Random(5)
    vocabulary = [*"1112234dtmlsrpuyn=*²", "undo", "more", "m1", "m2.1", "low", "7s", "ah", "joker"]
    typed = [
        " ".join(rng.choices(vocabulary, k=rng.choice([0, 1, 1, 1, 2, 3]))) for _ in range(250)
    ]
    path = saved(tmp_path / "game.rummy", Round.shuffled(2, seed=1, rules=Rules.preset("jokers")))
    play(path, "--seed", 1, typed=typed)
    assert replay(load_game(path)).rounds[0].over


def test_a_person_who_calls_is_told_when_a_nearer_bot_has_the_card(play, path):
    moves = "draw; meld 9C 9D 9H; discard 9S"
    round_ = stacked_round("4C 9C 9D 9H 9S", "2D", "7S", stock="JC", moves=moves)
    players = (Player("Ada", "easy"), Player("Max", "easy"), Player("Ann"))
    output = words(play(saved(path, round_, players), typed=["y"]))
    assert "Ann called, but a nearer player called too. Max called “Rummy!”" in output


def test_a_discarder_who_may_call_is_asked(play, path):
    moves = "draw; meld 8H 8D 8S; discard 8C; pass"
    play(saved(path, dealt(moves, discarder_may_call=True)), typed=["y"])
    assert moves_in(path)[-2:] == ["discard 8C", "rummy m1"]
