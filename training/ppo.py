"""Learns to play two-handed with PPO, and enters the result in the arena.

pip install ".[rl]" -r training/pins.txt
python training/ppo.py --minutes 10
rummy5000 arena training/ppo.py:Player easy
"""

import argparse
import time

import gymnasium
import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from rummy5000.lab import Encoder

torch.set_num_threads(1)
ENCODER = Encoder(players=2)
# The parts that list cards by their numbers would only confuse so small a network.
PARTS = ("hand", "wild", "pile", "table", "hand_sizes", "phase")
KEPT = np.r_[tuple(ENCODER.observation_parts[part] for part in PARTS)]


class Player:
    def __init__(self, model: str = "ppo.zip") -> None:
        self._model = MaskablePPO.load(model)

    def choose(self, view):
        observation, mask = ENCODER.encode(view)
        action, _ = self._model.predict(observation[KEPT], action_masks=mask, deterministic=True)
        return ENCODER.move_for(action, view)


def table() -> gymnasium.Env:
    env = gymnasium.make("rummy5000.env:Rummy5000-v0", opponents="easy")
    space = gymnasium.spaces.Box(ENCODER.low[KEPT], ENCODER.high[KEPT])
    return gymnasium.wrappers.TransformObservation(env, lambda seen: seen[KEPT], space)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train a player with PPO.")
    parser.add_argument("--minutes", type=float, default=10, help="of processor time")
    parser.add_argument("--out", default="ppo.zip")
    args = parser.parse_args()
    torch.distributions.Distribution.set_default_validate_args(False)  # it doubles the time
    settings = {"n_steps": 64, "batch_size": 256, "n_epochs": 2, "learning_rate": 2e-3}
    model = MaskablePPO("MlpPolicy", make_vec_env(table, 32), gae_lambda=0.8, seed=0, **settings)
    while not model.num_timesteps or time.process_time() < 60 * args.minutes:
        model.learn(4096, reset_num_timesteps=False)
        lead = 100 * np.mean([episode["r"] for episode in model.ep_info_buffer])
        print(f"{model.num_timesteps:,} steps: {lead:+.0f} points a round", flush=True)
    model.save(args.out)
