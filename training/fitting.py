"""Fits one of the expert's networks to targets, with PyTorch."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
import torch
from torch import nn

from rummy5000.bots.evaluation.network import Layers, Rows

BATCH = 1024
DECAY = 0.03

Loss = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


class Fitter:
    """Learns on standardised inputs, and folds the standardising into the weights it gives out."""

    def __init__(self, sample: Rows, start: Layers, loss: Loss) -> None:
        self._loss = loss
        self._mean = torch.tensor(sample.mean(axis=0), dtype=torch.float32)
        self._spread = torch.tensor(sample.std(axis=0), dtype=torch.float32).clamp(min=0.5)
        first, bias, *rest = (torch.tensor(array, dtype=torch.float32) for array in start)
        standardised = [first * self._spread[:, None], bias + self._mean @ first, *rest]
        self._weights = [nn.Parameter(array) for array in standardised]
        self._optimiser = torch.optim.AdamW(self._weights, weight_decay=DECAY)

    @torch.no_grad()
    def weights(self) -> Layers:
        first, bias, *rest = self._weights
        first = first / self._spread[:, None]
        return [array.double().numpy() for array in (first, bias - self._mean @ first, *rest)]

    @torch.no_grad()
    def outputs(self, rows: Rows) -> list[float]:
        batches = np.array_split(rows, 1 + len(rows) // BATCH)
        return torch.cat([self._forward(batch) for batch in batches]).tolist()

    def fit(self, rows: Rows, targets: list[float], rate: float) -> float:
        """One pass over the rows. Returns the mean loss."""
        wanted, errors = torch.tensor(targets), []
        batches = torch.randperm(len(rows)).tensor_split(1 + len(rows) // BATCH)
        for number, batch in enumerate(batches):
            # The rate falls to nothing, so that the last batches leave no mark of their own.
            self._optimiser.param_groups[0]["lr"] = rate * (1 - number / len(batches))
            self._optimiser.zero_grad()
            error = self._loss(self._forward(rows[batch.numpy()]), wanted[batch])
            error.backward()
            self._optimiser.step()
            errors.append(error.item())
        return float(np.mean(errors))

    def _forward(self, rows: Rows) -> torch.Tensor:
        weights = self._weights
        signal = (torch.tensor(rows) - self._mean) / self._spread
        for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
            signal = torch.addmm(bias, signal, matrix).relu()
        return torch.addmm(weights[-1], signal, weights[-2]).ravel()


def untrained(sizes: list[int]) -> Layers:
    """Layers of these sizes, from the inputs on, that say 0 of every position."""
    weights = []
    for inputs, units in pairwise(sizes):
        weights += [torch.randn(inputs, units).numpy() * 0.2 / inputs**0.5, np.zeros(units)]
    return [*weights, np.zeros((sizes[-1], 1)), np.zeros(1)]
