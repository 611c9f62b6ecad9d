import tracemalloc
from pathlib import Path
from random import Random

import numpy as np
import pytest

from rummy5000 import IllegalMove, Round, Rules
from rummy5000.bots import create_bot
from rummy5000.lab import BatchEnv, Encoder, dataset, evaluate, playout
from rummy5000.records.game_file import load_game, replay
from support.commands import call_command
from support.decks import stacked_round
from support.random_play import positions, random_round

GAME = Path(__file__).parents[1] / "fixtures/v1/game.rummy"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_expert_values_three_aces_far_above_a_draw_and_more_playouts_are_surer():
    moves = "draw; discard JC; draw; discard 3D"
    round_ = stacked_round("4C AD AH", "7S", pile="AC", stock="JC 3D", moves=moves)
    few, many = (evaluate(round_.view(0), playouts) for playouts in (100, 1600))
    [draw] = (option for option in many if str(option.moves[0]) == "draw")
    assert str(many[0].moves[0]) == "take 3"
    assert many[0].value > draw.value + 5 * draw.error
    assert 0 < many[0].error < few[0].error
    with pytest.raises(ValueError, match="the seat to move"):
        evaluate(round_.view(1))


def test_a_playout_scores_the_round_and_leaves_it_as_it_was():
    round_ = stacked_round("3C AD AH AS", "7S 2D", stock="KC")
    before = round_.to_text()
    assert playout(round_)[0] >= 300
    assert round_.to_text() == before


@pytest.mark.parametrize("players", [2, 5, 8])
def test_a_position_reads_back_from_one_line(players):
    rng = Random(players)
    first = random_round(rng, players)
    round_ = Round(players, first.dealer, first.deck, first.rules, range(players), number=3)
    for _ in zip(range(40), positions(round_, rng), strict=False):
        [line] = round_.to_text().splitlines()
        again = Round.from_text(line)
        assert (again.view(1), again.deck, str(again)) == (round_.view(1), round_.deck, str(round_))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("|", "", "three parts"),
        ("{", "", "starts with its deal"),
        ('"dealer"', '"deeler"', "deal cannot be used"),
        ('"players": 2', '"players": "two"', "deal cannot be used|players"),
        ("AS", "", "lacks AS"),
        ("draw", "pass", "only pass"),
        ("draw", " " * 100_000, "at most"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_line_names_its_fault(old, new, cause):
    round_ = Round.shuffled(2, seed=1)
    round_.play("draw")
    with pytest.raises(ValueError, match=cause):
        Round.from_text(round_.to_text().replace(old, new))


def test_a_batch_plays_the_rounds_that_the_engine_plays():
    rules, rng = Rules(jokers=1), Random(4)
    tables, encoder = BatchEnv(3, players=3, rules=rules, seed=4), Encoder(3, rules)

    def deal():
        return Round.shuffled(3, rng.randrange(3), rng.getrandbits(64), rules)

    rounds, batch, ended = [deal() for _ in range(3)], tables.observe(), 0
    while ended < 4:
        actions = [np.flatnonzero(mask)[-1] for mask in batch.action_mask]
        before, batch = batch, tables.step(actions)
        for table, round_ in enumerate(rounds):
            view = round_.view(before.seat[table].item())
            assert np.array_equal(before.observation[table], encoder.encode(view)[0])
            round_.play(encoder.move_for(actions[table], view))
            assert batch.done[table] == round_.over
            if round_.over:
                scores = np.array(round_.scores())
                assert batch.rewards[table] == pytest.approx((scores - scores.mean()) * 0.015)
                rounds[table], ended = deal(), ended + 1


def test_one_masked_action_moves_no_table():
    tables = BatchEnv(2, seed=1)
    before = tables.observe().observation
    with pytest.raises(IllegalMove, match="action_mask"):
        tables.step([0, 5])
    assert np.array_equal(tables.observe().observation, before)


def test_a_game_file_gives_a_row_for_each_real_choice(tmp_path):
    assert call_command("dataset", GAME, "--out", tmp_path / "a.npz").returncode == 0
    data, rounds = np.load(tmp_path / "a.npz"), replay(load_game(GAME)).rounds
    assert data["action_mask"][np.arange(len(data["action"])), data["action"]].all()
    assert data["action_mask"].sum(axis=1).min() > 1
    assert set(data["round"]) == {n for n, round_ in enumerate(rounds) if round_.over}
    assert data["reward"].any()


def test_self_play_follows_its_seed_whatever_the_number_of_workers(tmp_path, monkeypatch):
    monkeypatch.setattr(dataset, "SHARD_ROUNDS", 1)  # more shards than the workers keep ahead

    def made(*options):
        options = ("--self-play", "random", "--rounds", 7, "--out", "a.npz", *options)
        assert "from 7 rounds" in call_command("dataset", *options).stdout
        return dict(np.load(tmp_path / "a.npz"))

    alone, shared = made(), made("--workers", 2)
    np.testing.assert_equal(alone, shared)
    assert list(np.unique(alone["round"])) == list(range(7))
    assert alone["observation"].shape == (len(alone["action"]), 916)
    assert list(made("--seed", 2)["action"]) != list(alone["action"])


def test_writing_a_data_set_takes_no_more_memory_for_more_rounds(tmp_path):
    encoder, [deals] = Encoder(), dataset.deals(3, 2, seed=1)
    rounds = [dataset.self_play(lambda _: create_bot("easy"), Rules(), deal) for deal in deals]

    def peak(shards):
        tracemalloc.start()
        try:
            made = (dataset.shard_of(rounds, encoder) for _ in range(shards))
            dataset.write(tmp_path / "a.npz", made, encoder)
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(20) < 1.2 * peak(2)


def test_a_data_set_that_fails_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "a.npz").write_text("earlier")
    result = call_command("dataset", GAME, "no.rummy", "--out=a.npz", "--workers=2")
    assert "cannot read no.rummy" in result.stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("a.npz", "earlier")]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [((), "either game files or"), (("--self-play", "hard"), "is no bot"), (("no.rummy",), "read")],
)
def test_the_dataset_command_names_what_is_wrong(tmp_path, arguments, cause):
    result = call_command("dataset", *arguments, "--out", "a.npz")
    assert cause in result.stderr
    assert not (tmp_path / "a.npz").exists()
