import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from rummy5000 import Rules


def make(**options):
    return gymnasium.make("rummy5000.env:Rummy5000-v0", **options).unwrapped


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("opponents", ["easy", ["beginner", "steady", "random"]])
def test_it_passes_gymnasiums_checker(opponents):
    check_env(make(opponents=opponents, render_mode="ansi"))


def test_a_rounds_rewards_add_up_to_the_agents_lead():
    env = make(opponents=["medium", "random"], rules=Rules(deduct_hand=True))
    for seed in range(8):
        (observation, info), over, lead = env.reset(seed=seed), False, 0
        while not over:
            assert np.array_equal(observation, env.encoder.encode(env._round.view(0))[0])
            assert np.array_equal(env.action_masks(), info["action_mask"])
            observation, reward, over, _, info = env.step(np.flatnonzero(env.action_masks())[-1])
            lead += reward
        own, *others = env._round.scores()
        assert (info["score"], 100 * lead) == (own, pytest.approx(own - np.mean(others)))


def test_a_masked_action_forfeits_the_round():
    env = make()
    _, info = env.reset(seed=1)
    _, reward, over, _, info = env.step(info["action_mask"].argmin())
    assert (reward, over, info["illegal"]) == (-10, True, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(("opponents", "cause"), [([], "1 to 7"), ("hard", "is no bot")])
def test_bad_opponents_are_named(opponents, cause):
    with pytest.raises(ValueError, match=cause):
        make(opponents=opponents)
