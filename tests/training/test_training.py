"""Short runs of training/. Those that fit need PyTorch, which the full check installs."""

import hashlib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path
from random import Random

import numpy as np
import pytest

from rummy5000 import Round, Rules
from rummy5000.bots import create_bot
from rummy5000.bots.evaluation.network import WEIGHTS, save_network, trained_network
from support.commands import environment, run_command

TRAINING = Path(__file__).parents[2] / "training"
SHORT = ("--generations=3", "--rounds=30", "--hidden=8", "--workers=1", "--trial=8")


@pytest.fixture(autouse=True)
def importable(monkeypatch):
    monkeypatch.syspath_prepend(TRAINING)


def command(script, *arguments):
    return [sys.executable, TRAINING / script, *map(str, arguments)]


def run(script, *arguments, cwd):
    options = {"cwd": cwd, "env": environment(), "capture_output": True, "text": True}
    return subprocess.run(command(script, *arguments), check=False, **options)


def test_the_mix_of_rules_has_those_of_2500_rummy_and_always_deals():
    import self_play

    rng = Random(1)
    dealt = [self_play.some_round(rng).rules.as_dict() for _ in range(1000)]
    for key in ("twos", "runs", "one_wild", "upcard_counts", "pickup_pair", "last_turns"):
        assert 10 < sum(rules[key] != Rules().as_dict()[key] for rules in dealt) < 200


def test_a_target_blends_what_happened_with_what_was_judged_next_less_the_luck():
    import self_play

    played = self_play.play(trained_network(), "a seed", 2)._replace(
        lengths=np.array([2, 0, 1]),
        leads=np.array([0.0, 1.0, 0.5]),
        luck=np.array([0.5, 0.0, 0.0]),
        results=np.array([3.0, 9.0, -1.0]),
    )
    first = self_play.LAMBDA * 3 + (1 - self_play.LAMBDA) * (1 + 4) - 0.5
    assert self_play.targets(played, np.array([7.0, 4.0, 7.0])) == pytest.approx([first, 2, -1.5])


def test_weights_that_lose_in_the_arena_are_not_promoted_and_weights_that_win_are(tmp_path):
    import promotion

    network, perverse = trained_network(), tmp_path / "perverse.npz"
    *hidden, matrix, bias = network.value
    save_network(perverse, network._replace(value=[*hidden, -matrix, bias]))
    margins = promotion.trial(WEIGHTS, perverse, rounds=4, seed=1, workers=1, scheduler=None)
    assert set(margins) == {2, 4}
    assert promotion.wins(margins)
    assert not promotion.wins({**margins, 4: promotion.Estimate(-1.0, None)})


@pytest.mark.full
def test_a_run_that_is_killed_goes_on_to_the_same_weights_and_writes_their_manifest(tmp_path):
    assert run("train.py", "--out=whole.npz", *SHORT, cwd=tmp_path).returncode == 0
    arguments = command("train.py", "--out=parts.npz", *SHORT)
    with subprocess.Popen(
        arguments, cwd=tmp_path, env=environment(), stdout=subprocess.PIPE, start_new_session=True
    ) as first:
        assert first.stdout.readline().startswith(b"1: ")
        os.killpg(first.pid, signal.SIGKILL)
    assert not (tmp_path / "parts.npz").exists()
    assert "1: " not in run("train.py", "--out=parts.npz", *SHORT, cwd=tmp_path).stdout
    whole, parts = (dict(np.load(tmp_path / f"{name}.npz")) for name in ("whole", "parts"))
    np.testing.assert_equal(whole, parts)
    assert whole["value_2"].any()

    manifest = json.loads((tmp_path / "parts.json").read_text())
    assert manifest["sha256"] == hashlib.sha256((tmp_path / "parts.npz").read_bytes()).hexdigest()
    assert (manifest["seed"], manifest["start"]) == (0, None)
    assert "--out=parts.npz" in manifest["command"]
    assert manifest["processor_seconds"] > 0
    view = Round.shuffled(2, dealer=1, seed=1).view(0)
    assert create_bot("expert", weights=str(tmp_path / "parts.npz")).choose(view)

    refused = run("train.py", "--out=parts.npz", *SHORT, "--seed=1", cwd=tmp_path)
    assert "holds a run with seed 0, not 1" in refused.stderr


@pytest.mark.full
def test_a_short_run_leaves_better_weights_where_they_are(tmp_path):
    (tmp_path / "best.npz").write_bytes(WEIGHTS.read_bytes())
    done = run("train.py", "--out=best.npz", *SHORT, "--generations=1", cwd=tmp_path)
    assert "best.npz is kept" in done.stderr
    assert (tmp_path / "best.npz").read_bytes() == WEIGHTS.read_bytes()
    assert not (tmp_path / "best.json").exists()


@pytest.mark.full
def test_the_ppo_example_makes_a_player_for_the_arena(tmp_path):
    assert run("ppo.py", "--minutes=0", cwd=tmp_path).returncode == 0
    bots = (f"{TRAINING / 'ppo.py'}:Player", "random")
    match = run_command("arena", *bots, "--games=2", "--max-rounds=2", "--json", cwd=tmp_path)
    assert json.loads(match.stdout)["forfeits"] == []
