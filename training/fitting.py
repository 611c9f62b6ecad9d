"""Fits the expert's networks to self-play, with PyTorch, on a GPU if there is one."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import BinaryIO

import numpy as np
import torch
from self_play import Numbers, Played, targets
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, mse_loss

from rummy5000.bots.evaluation.feature_names import CLUE_NAMES, FEATURE_NAMES
from rummy5000.bots.evaluation.network import Layers, Network, Rows

BATCH = 1024
DECAY = 0.03
GUESS_LAYER = 32
GUESS_RATE = 8e-3
DEVICE = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")

Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


class Learner:
    """Both networks, and all else that a run needs to go on."""

    def __init__(self, start: Network | None, hidden: list[int], seed: int) -> None:
        torch.set_num_threads(1)  # more are no faster on matrices this small
        torch.manual_seed(seed)
        start = start or Network(
            untrained([len(FEATURE_NAMES), *hidden]), untrained([len(CLUE_NAMES), GUESS_LAYER])
        )
        self._value = Fitter(start.value, mse_loss)
        self._guess = Fitter(start.guess, binary_cross_entropy_with_logits)
        self.generations, self.seconds = 0, 0.0

    def network(self) -> Network:
        return Network(self._value.layers(), self._guess.layers())

    def learn(self, recent: Played, latest: Played, rate: float) -> str:
        """One generation's fit, and a line about it."""
        if not self.generations:
            self._value.standardise(recent.rows)
            self._guess.standardise(latest.clues)
        outputs = self._value.outputs(recent.rows)
        error = self._value.fit(recent.rows, targets(recent, outputs), rate) ** 0.5
        loss = self._guess.fit(latest.clues, latest.held, GUESS_RATE)
        self.generations += 1
        # A lead is as often negative as positive, so a mean far from zero shows a fault.
        return f"mean {outputs.mean():+.2f}, error {error:.3f}, guess {loss:.3f}"

    def save(self, file: BinaryIO) -> None:
        parts = [part.state_dict() for part in self._parts()]
        torch.save((self.generations, self.seconds, torch.get_rng_state(), parts), file)

    def restore(self, path: Path) -> None:
        self.generations, self.seconds, chance, states = torch.load(path, map_location="cpu")
        torch.set_rng_state(chance)
        for part, state in zip(self._parts(), states, strict=True):
            part.load_state_dict(state)

    def _parts(self) -> list[nn.Module | torch.optim.Optimizer]:
        return [self._value, self._value.optimiser, self._guess, self._guess.optimiser]


class Fitter(nn.Module):
    """Learns on standardised inputs, and folds the standardising into the layers it gives out."""

    def __init__(self, start: Layers, loss: Loss) -> None:
        super().__init__()
        self._loss = loss
        self.mean = nn.Buffer(torch.zeros(len(start[0])))
        self.spread = nn.Buffer(torch.ones(len(start[0])))
        self.weights = nn.ParameterList(torch.tensor(each, dtype=torch.float32) for each in start)
        self.to(DEVICE)
        self.optimiser = torch.optim.AdamW(self.weights, weight_decay=DECAY)

    @torch.no_grad()
    def standardise(self, sample: Rows) -> None:
        """Once, before any fit. The outputs stay as they are."""
        self.mean.copy_(torch.tensor(sample.mean(axis=0)))
        self.spread.copy_(torch.tensor(sample.std(axis=0)).clamp(min=0.5))
        first, bias, *_ = self.weights
        bias += self.mean @ first
        first *= self.spread[:, None]

    @torch.no_grad()
    def layers(self) -> Layers:
        first, bias, *rest = self.weights
        first = first / self.spread[:, None]
        return [each.cpu().numpy().copy() for each in (first, bias - self.mean @ first, *rest)]

    @torch.no_grad()
    def outputs(self, rows: Rows) -> Numbers:
        batches = torch.from_numpy(rows).to(DEVICE).split(BATCH)
        return torch.cat([self(batch) for batch in batches]).cpu().numpy()

    def fit(self, rows: Rows, wanted: Numbers, rate: float) -> float:
        """One pass over the rows. Returns the mean loss."""
        inputs, outputs = (torch.from_numpy(each).to(DEVICE) for each in (rows, wanted))
        batches = torch.randperm(len(rows)).to(DEVICE).tensor_split(1 + len(rows) // BATCH)
        total = torch.zeros((), device=DEVICE)
        for number, batch in enumerate(batches):
            # The rate falls to nothing, so that the last batches leave no mark of their own.
            self.optimiser.param_groups[0]["lr"] = float(rate) * (1 - number / len(batches))
            self.optimiser.zero_grad()
            error = self._loss(self(inputs[batch]), outputs[batch])
            error.backward()
            self.optimiser.step()
            total += error.detach()
        return total.item() / len(batches)

    def forward(self, rows: torch.Tensor) -> torch.Tensor:
        weights = list(self.weights)
        signal = (rows - self.mean) / self.spread
        for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
            signal = torch.addmm(bias, signal, matrix).relu()
        return torch.addmm(weights[-1], signal, weights[-2]).ravel()


def untrained(sizes: list[int]) -> Layers:
    """Layers of these sizes, from the inputs on, that say 0 of every position."""
    weights = []
    for inputs, units in pairwise(sizes):
        weights += [torch.randn(inputs, units).numpy() * 0.2 / inputs**0.5, np.zeros(units)]
    return [*weights, np.zeros((sizes[-1], 1)), np.zeros(1)]
