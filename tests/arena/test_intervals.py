import random

import pytest

from rummy5000.arena.standings import estimate_mean, estimate_rate


def covers(estimate, truth):
    low, high = estimate.interval
    return low <= truth <= high


def test_a_mean_has_students_interval():
    estimate = estimate_mean([(amount, 1) for amount in (2, 4, 4, 4, 5, 5, 7, 9)])
    assert estimate.value == 5
    assert estimate.interval == pytest.approx((3.2125, 6.7875), abs=0.005)


def test_one_set_gives_no_interval():
    assert estimate_rate([(1, 2)]).interval is None
    assert estimate_mean([(40, 9), (0, 0)]).interval is None


def test_a_clean_sweep_still_leaves_room_for_doubt():
    low, high = estimate_rate([(2, 2)] * 10).interval
    assert 0.6 < low < 0.9
    assert high == 1


@pytest.mark.parametrize("alike", [0, 0.9], ids=["independent games", "games that go together"])
def test_95_in_100_win_rate_intervals_hold_the_truth(alike):
    rng = random.Random(1)

    def wins_in_a_set():
        first = rng.random() < 0.7
        return first + (first if rng.random() < alike else rng.random() < 0.7), 2

    trials = [estimate_rate([wins_in_a_set() for _ in range(50)]) for _ in range(1500)]
    assert 0.93 < sum(covers(trial, 0.7) for trial in trials) / len(trials) < 0.97


def test_95_in_100_margin_intervals_hold_the_truth():
    rng = random.Random(2)

    def margin_in_a_set():
        rounds = rng.randint(25, 45)
        return rng.gauss(40 * rounds, 200 * rounds**0.5), rounds

    trials = [estimate_mean([margin_in_a_set() for _ in range(12)]) for _ in range(1500)]
    assert 0.93 < sum(covers(trial, 40) for trial in trials) / len(trials) < 0.97
