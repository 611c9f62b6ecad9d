"""Fits a small ReLU network to targets, with Adam."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

HIDDEN = (64, 24)
BATCH = 512
DECAY = 0.3

Array = NDArray[np.float32]


class Fitter:
    """Learns on standardised inputs, and folds the standardising into the weights it gives out."""

    def __init__(self, inputs: int, rng: np.random.Generator, start: Path | None) -> None:
        self._rng = rng
        self._mean = np.zeros(inputs, np.float32)
        self._spread = np.ones(inputs, np.float32)
        self._fresh = start is None
        self._steps = 0
        self._weights: list[Array] = []
        if start is None:
            for rows, columns in pairwise((inputs, *HIDDEN, 1)):
                matrix = rng.normal(0, 0 if columns == 1 else rows**-0.5, (rows, columns))
                self._weights += [matrix.astype(np.float32), np.zeros(columns, np.float32)]
        else:
            self._weights = list(np.load(start).values())
        self._momentum = [np.zeros_like(array) for array in self._weights]
        self._variance = [np.zeros_like(array) for array in self._weights]

    def weights(self) -> list[NDArray[np.float64]]:
        first = self._weights[0] / self._spread[:, None]
        folded = [first, self._weights[1] - self._mean @ first, *self._weights[2:]]
        return [array.astype(np.float64) for array in folded]

    def outputs(self, rows: NDArray[np.uint8]) -> Array:
        batches = np.array_split(rows, 1 + len(rows) // BATCH)
        return np.concatenate([self._forward(batch)[-1].ravel() for batch in batches])

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *(array.astype(np.float32) for array in self.weights()))

    def fit(self, rows: NDArray[np.uint8], targets: NDArray[np.float64], rate: float) -> float:
        """One pass over the rows. Returns the root mean square error."""
        if self._steps == 0:
            self._standardise(rows)
        order = self._rng.permutation(len(rows))
        batches = np.array_split(order, 1 + len(order) // BATCH)
        # The rate falls to nothing, so that the last batches leave no mark of their own.
        rates = np.linspace(rate, 0, len(batches)).tolist()
        errors = [
            self._step(rows[at], targets[at], r) for at, r in zip(batches, rates, strict=True)
        ]
        return float(np.sqrt(np.mean(errors)))

    def _standardise(self, rows: NDArray[np.uint8]) -> None:
        self._mean = rows.mean(axis=0).astype(np.float32)
        self._spread = np.maximum(rows.std(axis=0), 0.5).astype(np.float32)
        if not self._fresh:
            self._weights[1] = self._weights[1] + self._mean @ self._weights[0]
            self._weights[0] = self._weights[0] * self._spread[:, None]

    def _forward(self, rows: NDArray[np.uint8]) -> list[Array]:
        """What goes into each layer, and last what comes out."""
        weights = self._weights
        signals = [(rows - self._mean) / self._spread]
        for matrix, bias in zip(weights[:-2:2], weights[1:-2:2], strict=True):
            signals.append(np.maximum(signals[-1] @ matrix + bias, 0))
        return [*signals, signals[-1] @ weights[-2] + weights[-1]]

    def _step(self, rows: NDArray[np.uint8], targets: NDArray[np.float64], rate: float) -> float:
        weights = self._weights
        *signals, outputs = self._forward(rows)
        error = outputs - targets[:, None].astype(np.float32)
        slope = error / len(rows)
        self._steps += 1
        for layer in reversed(range(len(signals))):
            gradients = (signals[layer].T @ slope, slope.sum(axis=0))
            if layer:
                slope = (slope @ weights[2 * layer].T) * (signals[layer] > 0)
            for index, gradient in enumerate(gradients, start=2 * layer):
                self._adam(index, gradient, rate)
        return float(np.mean(error**2))

    def _adam(self, index: int, gradient: Array, rate: float) -> None:
        momentum, variance = self._momentum[index], self._variance[index]
        momentum += 0.1 * (gradient - momentum)
        variance += 0.001 * (gradient**2 - variance)
        size = np.sqrt(variance / (1 - 0.999**self._steps)) + 1e-8
        self._weights[index] -= rate * (momentum / size + DECAY * self._weights[index])
