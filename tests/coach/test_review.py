import json
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from rummy5000 import Round, Rules
from rummy5000.bots import create_bot
from rummy5000.coach.reasons.differences import explain
from rummy5000.coach.rounds import single_rounds
from rummy5000.coach.valuing import loss_of
from rummy5000.learn.analysis.ranking import Ranking
from rummy5000.learn.review.decisions import decisions
from rummy5000.learn.review.faults import fault_of
from rummy5000.learn.review.findings import review_seat
from rummy5000.learn.review.luck import luck_of
from rummy5000.learn.review.prizes import Prizes, prizes_of
from rummy5000.records.game_file import Player, save_game
from rummy5000.records.position import read_position
from support.blunders import ANN, BOB, as_record, blundered_game, blundered_round, marked
from support.commands import call_command, run_command
from support.decks import stacked_round

ANOTHER_HAND = "7C 4C 6H 10S JH KC 8D 5D"


def mistakes(round_, seat=0):
    return review_seat(as_record(round_), seat).mistakes


def texts(choice):
    return [str(move) for move in choice.moves]


def played_by(levels, seed):
    round_ = Round.shuffled(len(levels), seed=seed)
    bots = [create_bot(level, seed) for level in levels]
    while not round_.over:
        round_.play(bots[round_.to_move].choose(round_.view(round_.to_move)))
    return round_


def test_a_thrown_wild_is_found_and_the_better_move_can_be_played():
    worst = max(mistakes(blundered_round()), key=lambda mistake: mistake.cost)
    assert (worst.at, texts(worst.played)) == (1, ["discard 7S"])
    assert worst.cost > 100
    again = blundered_round("draw")
    for move in worst.better.moves:
        again.play(move)
    assert (again.view(0).went_out, str(worst.title)) == (0, "Missed going out")


def test_a_mistake_is_placed_after_the_plays_that_were_sound():
    moves = "draw; meld AC AD AH; discard 7S"
    round_ = stacked_round("6C AC AD AH 7S 10H KD", BOB, pile="9D", stock="4S", moves=moves)
    worst = max(mistakes(round_), key=lambda mistake: mistake.cost)
    assert (worst.at, texts(worst.played)) == (2, ["discard 7S"])
    assert str(worst.reason) == "Discarding the 7♠ would put 100 points on the pile."


def test_cards_that_the_player_could_not_see_change_nothing():
    moves = "draw; discard 7S"
    one = stacked_round(ANN, BOB, pile="9D", stock="3H QS", moves=moves)
    other = stacked_round(ANN, ANOTHER_HAND, pile="9D", stock="3H AS", moves=moves)
    assert mistakes(one) == mistakes(other) != ()


def test_a_draw_is_judged_before_its_card_is_seen():
    lucky, unlucky = (
        mistakes(
            stacked_round("2C AS AH", BOB.replace("2C", "2D"), pile="AD", stock=s, moves="draw")
        )
        for s in ("AC", "4H")
    )
    assert lucky == unlucky
    assert texts(lucky[0].better)[0] == "take 1"


@pytest.mark.parametrize("discard", ["KC", "KH"])
def test_either_of_two_like_discards_is_no_mistake(discard):
    round_ = stacked_round("4S 4D 4H KC KH", "7D", pile="2D", stock="4C", moves="draw")
    round_.play("meld 4S 4D 4H 4C")
    view = round_.view(0)
    [move] = [each for each in view.legal_moves if each.cards == (discard,)]
    assert loss_of(view, [move]) is None


def test_a_stand_in_is_not_blamed_on_the_player():
    record = marked(as_record(blundered_round()), {1: "stand-in"})
    assert 1 not in [mistake.at for mistake in review_seat(record, 0).mistakes]


def test_a_pass_is_blamed_unless_it_was_a_lost_race():
    moves = "draw; meld AC AD AH; discard AS; pass"
    round_ = stacked_round("6C AC AD AH AS 10H KD", BOB, pile="9D", stock="4S", moves=moves)
    [missed] = review_seat(as_record(round_), 1).mistakes
    assert str(missed.title) == "Missed a “Rummy!”"
    raced = review_seat(marked(as_record(round_), {3: "lost-race"}), 1)
    assert (raced.decisions, raced.mistakes) == (0, ())


def test_a_turn_that_a_stand_in_finished_counts_as_far_as_the_player_took_it():
    round_ = blundered_round()
    marks = [None] * 5 + ["stand-in"] + [None] * 4
    found = [(each.at, len(each.moves)) for each in decisions(round_, marks, 1)]
    assert found == [(2, 1), (3, 2)]


def test_going_out_is_blamed_when_it_hands_over_the_game():
    def going_out(totals):
        moves = (
            "draw; meld 3C 3D 3H; discard 6S; draw; meld QC QD QH; lay 7C m1; discard 2C; "
            "draw; lay QS m2; discard 4S"
        )
        deal = {"pile": "9D", "stock": "6S 8H QS", "going_out_bonus": False}
        round_ = stacked_round("3C 3D 3H 4S", BOB, moves=moves, totals=totals, **deal)
        return [mistake.title for mistake in mistakes(round_) if mistake.at > 7]

    assert going_out((4974, 4000)) == []
    assert going_out((4974, 4870)) != []  # Ann stops at 4,999, and Bob has 5,000


def test_random_play_is_blamed_far_more_than_sound_play(monkeypatch):
    monkeypatch.setattr("rummy5000.coach.valuing.WORLDS", 40)
    levels = ("random", "medium")
    record = as_record(played_by(levels, seed=1))
    at_random, medium = (review_seat(record, seat).lost for seat in range(2))
    assert at_random > 2 * medium


def test_a_steal_missed_on_three_turns_is_charged_once():
    """Bob is nearly out and the other queens are down, so waiting gains nothing."""
    moves = (
        "draw; discard 2S; draw; meld QC QD QH; lay 5D m1; discard 2C; "
        "draw; discard 3S; draw; discard 7H; draw; discard 4S; draw; discard 9S; draw; discard 6S"
    )
    deal = {"pile": "9D", "stock": "2S KD 3S 7H 4S 9S 6S"}
    round_ = stacked_round("4C QS 10H 8D KH", "5D QC QD QH 2C JS", moves=moves, **deal)
    [steal] = [mistake for mistake in mistakes(round_) if mistake.fault == "missed_steal"]
    assert steal.turns == 3
    assert str(steal.reason) == (
        "The Q♠ steals an opponent’s wild, which is worth 100 points. "
        "This chance was missed 3 times, and is counted once."
    )


def test_a_pickup_that_could_wait_is_charged_unless_the_player_came_back_for_it(monkeypatch):
    # As where the expert finds that the delay costs nothing.
    monkeypatch.setattr("rummy5000.coach.valuing._Weighing.loss", lambda *_: None)

    def missed(moves):
        hand, deal = "4C AS AH 9D KS", {"pile": "AD", "stock": "10H 6S 3C"}
        round_ = stacked_round(hand, BOB, moves=moves, **deal)
        return sum(m.cost for m in mistakes(round_) if m.fault == "missed_pickup")

    waited = "draw; discard 9D; draw; discard 2C"
    assert missed(waited) > 100
    assert missed(f"{waited}; take 3") == 0


def test_a_lucky_draw_is_luck_and_the_parts_add_up():
    def round_after(stock):
        round_ = stacked_round("2C AS AH", BOB.replace("2C", "2D"), pile="9D", stock=stock)
        while not round_.over:
            round_.play(create_bot("medium").choose(round_.view(round_.to_move)))
        return round_

    lucky, plain = round_after("AC"), round_after("4H")
    ann, bob = (review_seat(as_record(lucky), seat) for seat in (0, 1))
    assert ann.lead == lucky.scores()[0] - lucky.scores()[1] == -bob.lead
    assert ann.luck == pytest.approx(-bob.luck)
    assert ann.luck > luck_of(as_record(plain))[0] + 100


def test_the_luck_of_a_draw_averages_nothing_over_the_cards_that_could_come():
    round_ = stacked_round("2C AS AH", BOB.replace("2C", "2D"), pile="9D", stock="AC")
    top = len(round_.deck) - round_.view(0).stock
    lucks = []
    for place in range(top, len(round_.deck)):
        deck = list(round_.deck)
        deck[top], deck[place] = deck[place], deck[top]
        drawn = Round(2, round_.dealer, deck)
        drawn.play("draw")
        lucks.append(luck_of(as_record(drawn))[0])
    dealt = luck_of(as_record(round_))[0]
    assert max(lucks) - dealt > 100
    assert fmean(lucks) == pytest.approx(dealt)


def test_each_round_knows_how_many_are_left():
    game = replace(blundered_game(), rules=Rules(rounds=2))
    assert [single.rules.rounds for single in single_rounds(game)] == [2, 1]


def test_prizes_count_the_deal_and_the_stock_but_not_the_pile():
    round_ = blundered_round()
    # Bob's upcard is wild for certain. Seven more aces and wilds lie among the other 51 cards,
    # then among 50, and six among the 39 and 38 of the stock.
    assert prizes_of(round_, 0) == Prizes(1, pytest.approx(7 / 51 + 3 * 7 / 50 + 6 / 39 + 6 / 38))
    assert prizes_of(round_, 1) == Prizes(1, pytest.approx(1 + 7 * 7 / 50))


@pytest.mark.parametrize("rules", [Rules(), Rules(wild_from="extra_card", jokers=2)])
def test_surplus_prizes_come_to_nothing_in_the_long_run(rules):
    rng, surpluses = Random(1), []
    for seed in range(400):
        round_ = Round.shuffled(3, seed=seed, rules=rules)
        while not round_.over and len(round_.moves) < 12:
            round_.play(rng.choice(round_.legal_moves()))
        luck = prizes_of(round_, seed % 3)
        surpluses.append(luck.received - luck.expected)
    assert abs(fmean(surpluses)) < 0.15  # three standard errors


def test_each_round_stands_alone_with_the_totals_before_it():
    game = replace(blundered_game(), starting_totals=(10, 20))
    first, second = single_rounds(game)
    assert first.starting_totals == (10, 20)
    ann, bob = game.rounds[0].scores
    assert second.starting_totals == (10 + ann, 20 + bob)


def test_the_command_gives_what_each_seat_lost(tmp_path):
    game = blundered_game((Player("[red]Ann"), Player("Bob")))
    # Scores are optional in a file.
    bare = replace(game, rounds=tuple(replace(each, scores=None) for each in game.rounds))
    save_game(bare, path := tmp_path / "game.rummy")

    report = json.loads(run_command("review", path, "--json").stdout)
    lost = [sum(review_seat(each, seat).lost for each in single_rounds(game)) for seat in (0, 1)]
    assert report["lost"] == lost
    scores = [sum(each.scores[seat] for each in game.rounds) for seat in (0, 1)]
    ann = report["results"][0]
    assert ann["cards"] + ann["play"] == ann["lead"] == scores[0] - scores[1]
    assert {"seat": 0, "round": 1, "move": 2}.items() <= report["mistakes"][0].items()

    printed = run_command("review", path, PYTHONUTF8="0", PYTHONIOENCODING="ascii")
    assert printed.returncode == 0, printed.stderr
    assert "[red]Ann: costliest decisions" in printed.stdout
    assert "(round 1, move 2)" in printed.stdout


def test_the_command_names_the_fault_in_a_file(tmp_path):
    (path := tmp_path / "notes.txt").write_text("milk\neggs\n")
    result = call_command("review", path)
    assert result.returncode != 0
    assert "line 1" in result.stderr
    assert "Traceback" not in result.stderr


def test_no_way_of_going_out_is_blamed_beside_another_that_scores_the_same():
    view = read_position(
        """wild: J
        pile: 5D KD 4D QH 6S
        m1: 3C 4C 5C 6C 7C 8C 9C; seat 1
        m2: 8S 9S 10S JD QS KS; seat 1
        m3: 2C 2D 2S 2H; seat 2
        m4: 7D 8D 9D; seat 0
        m5: 3D 3H 3S; seat 2
        m6: 4H 5H 6H 7H 8H 9H; seat 2
        seat 0: JH JS
        seat 1: 2 in hand
        seat 2: 2 in hand
        seat 0 to move: play"""
    ).view
    ranking = Ranking(view)
    ways_out = [option for option in ranking.search.options() if option.ends_round]
    assert ways_out[0].estimate > ways_out[-1].estimate + 1  # the network tells them apart
    values = [each.value for each in ranking.evaluate(ways_out, 8)]
    assert values == pytest.approx([values[0]] * len(values))
    by_name = {str(move): move for move in view.legal_moves}
    assert loss_of(view, [by_name["lay JH m1 low"], by_name["discard JS"]]) is None


def test_a_missed_steal_is_called_that_however_much_the_wild_then_scores():
    view = read_position(
        "wild: J\nm1: AH JC JH=3H\nhand: AD 2D 10D 3H 3S\nseat 1: 4\nseat 0 to move: play"
    ).view
    discard = next(move for move in view.legal_moves if str(move) == "discard 2D")
    loss = loss_of(view, [discard])
    assert (
        fault_of(explain(view, loss.better, loss.worse), discard, loss.better[0]) == "missed_steal"
    )
