import random
from functools import partial
from hashlib import sha256

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from rummy5000 import IllegalMove, Round, Rules
from rummy5000.engine.deal import full_deck
from rummy5000.env import env
from rummy5000.lab import Encoder
from support.decks import stacked_round

CARDS = full_deck(Rules(jokers=1), 2)
MANY_WILDS = Rules(packs=2, jokers=2, always_wild=["2", "A"], stolen_wild="keep")
TABLES = [(2, Rules()), (3, MANY_WILDS), (8, Rules.preset("penalty"))]

# PettingZoo excuses its own card games from these two, by name: a masked observation is a dict.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Observation is not a NumPy array", "ignore:Observation space for each agent probably"
)


def play_out(table, seed):
    """Play an episode at random, and return each agent's reward and final info."""
    rng = np.random.default_rng(seed)
    table.reset(seed=seed)
    outcomes = {}
    for agent in table.agent_iter():
        observation, reward, terminated, truncated, info = table.last()
        if terminated or truncated:
            outcomes[agent] = reward, info["score"]
            table.step(None)
        else:
            table.step(rng.choice(np.flatnonzero(observation["action_mask"])))
    return outcomes


@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_pettingzoos_api_test(players, rules):
    api_test(env(players, rules), num_cycles=100)


def test_pettingzoos_api_test_on_a_whole_game():
    api_test(env(rules=Rules(target=600), whole_game=True), num_cycles=300)


@pytest.mark.parametrize("players", [2, 5])
def test_pettingzoos_seed_test(players):
    seed_test(partial(env, players), num_cycles=100)


@pytest.mark.parametrize(("players", "rules"), TABLES)
def test_every_legal_move_has_an_action_of_its_own(players, rules):
    encoder, rng = Encoder(players, rules), random.Random(players)
    used = set()
    for seed in range(30):
        round_ = Round.shuffled(players, seed=seed, rules=rules)
        watched = encoder.watch(round_)
        while moves := round_.legal_moves():
            actions = {encoder.number(move, watched) for move in moves}
            assert len(actions) == len(moves)
            used |= actions
            round_.play(move := rng.choice(moves))
            watched.apply(move.code)
    assert all(used.intersection(block) for block in encoder.action_blocks.values())


def test_the_mask_is_the_legal_moves_and_an_action_makes_its_move():
    table, rng = env(3, MANY_WILDS), random.Random(1)
    table.reset(seed=1)
    while not (view := table.view(table.agent_selection)).over:
        masks = {agent: table.observe(agent)["action_mask"] for agent in table.agents}
        allowed = np.flatnonzero(masks.pop(table.agent_selection))
        assert sorted(map(table.action_for, view.legal_moves)) == list(allowed)
        assert not any(mask.any() for mask in masks.values())
        move = rng.choice(view.legal_moves)
        table.step(table.action_for(move))
        assert table.view("player_0").history[-1].move == move


def test_a_masked_action_is_refused_and_changes_nothing():
    table = env()
    table.reset(seed=1)
    before = table.view(table.agent_selection)
    with pytest.raises(IllegalMove, match="action_mask"):
        table.step(table.action_blocks["discard"][0])
    assert table.view(table.agent_selection) == before


def test_a_round_pays_the_margin_and_a_whole_game_pays_the_winner():
    (reward, score), (other_reward, other_score) = play_out(env(), seed=2).values()
    assert reward == -other_reward == pytest.approx((score - other_score) / 100) != 0

    outcomes = play_out(env(3, Rules(target=800), whole_game=True), seed=2).values()
    assert sorted(reward for reward, _ in outcomes) == [-0.5, -0.5, 1]
    assert max(outcomes)[1] == max(score for _, score in outcomes) >= 800


def test_the_observation_holds_what_the_manual_says():
    round_ = stacked_round(
        "4H 8H 8D 7S KC", "7C", pile="2D", stock="9C", moves="draw; meld 8H 8D 7S; discard KC"
    )
    encoder = Encoder()
    vector, _ = encoder.encode(round_.view(1))
    part = {name: vector[place] for name, place in encoder.observation_parts.items()}

    def marked(name):
        return {CARDS[number] for number in np.flatnonzero(part[name])}

    def listed(name):
        return [CARDS[int(number) - 1] for number in part[name] if number]

    assert marked("hand") == set(round_.view(1).hand)
    assert marked("wild") == {"7C", "7D", "7H", "7S", "JK"}
    assert marked("known") == {"4H"}
    assert marked("table") == set(listed("meld_cards")) == {"8H", "8D", "7S"}
    assert listed("pile_order") == ["KC", "2D"]
    assert list(part["meld_shapes"][:2]) == [8, 0]
    assert list(part["meld_owners"][:4]) == [2, 2, 2, 0]
    assert list(part["hand_sizes"]) == [8, 2]
    assert list(part["points"]) == pytest.approx([0, 1.1])


def test_redealing_unseen_cards_changes_no_observation():
    rng, round_ = random.Random(3), Round.shuffled(3, seed=3)
    encoder = Encoder(3)
    for _ in range(25):
        round_.play(rng.choice(round_.legal_moves()))
        redealt = Round.sample(round_.view(0), rng)
        assert np.array_equal(*(encoder.encode(each.view(0))[0] for each in (redealt, round_)))
    assert redealt.deck != round_.deck


def test_the_picture_is_a_watchers():
    table = env(render_mode="ansi")
    table.reset(seed=4)
    view = table.view("player_0")
    assert f"pile: {view.first_discard}" in table.render()
    assert not set(view.hand) & set(table.render().split())


def digest(players, rules):
    table, rng, seen = env(players, rules.replace(target=1500), True), random.Random(1), sha256()
    for seed in range(3):
        table.reset(seed=seed)
        for _ in table.agent_iter():
            observation, reward, ended, _, _ = table.last()
            for arrays in (observation, table.observe("player_1")):
                seen.update(arrays["observation"].tobytes() + arrays["action_mask"].tobytes())
            seen.update(f"{reward:.6f}".encode())
            table.step(None if ended else rng.choice(np.flatnonzero(observation["action_mask"])))
    return seen.hexdigest()[:12]


def test_observations_masks_and_rewards_are_those_of_the_first_release():
    assert [digest(*table) for table in TABLES] == ["eb77786dea0e", "2390dca2a99d", "80350379af32"]


def test_an_encoded_view_is_what_its_agent_observes():
    table, encoder, rng = env(3, MANY_WILDS), Encoder(3, MANY_WILDS), random.Random(2)
    table.reset(seed=2)
    while moves := table.view(table.agent_selection).legal_moves:
        for agent in table.agents:
            assert all(
                map(
                    np.array_equal, encoder.encode(table.view(agent)), table.observe(agent).values()
                )
            )
        table.step(table.action_for(rng.choice(moves)))


def test_reset_takes_a_deck_and_a_dealer_and_nothing_else():
    table, round_ = env(), Round.shuffled(2, dealer=1, seed=5)
    table.reset(options={"deck": round_.deck, "dealer": 1})
    for options, cause in [
        ({"dealr": 0}, "dealr"),
        ({"dealer": 2}, "seat"),
        ({"deck": []}, "lacks"),
    ]:
        with pytest.raises(ValueError, match=cause):
            table.reset(options=options)
    assert table.view("player_0") == round_.view(0)
