"""The expert's judgement: a small network that says how much of a lead is still to come.

`training/train.py` makes its weights.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from rummy5000.bots.evaluation.feature_names import FEATURES_VERSION
from rummy5000.bots.evaluation.features import features, house_features, unit
from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.planner import Judge, Line, lead

Matrix = NDArray[np.float64]

WEIGHTS = Path(__file__).with_name("network.npz")


class Network:
    def __init__(self, weights: Sequence[Matrix]) -> None:
        """`weights` holds each layer's matrix, then its bias."""
        self._layers = list(zip(weights[::2], weights[1::2], strict=True))

    def outputs(self, rows: list[bytes]) -> list[float]:
        signal = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1).astype(np.float64)
        for matrix, bias in self._layers[:-1]:
            signal = np.maximum(signal @ matrix + bias, 0)
        matrix, bias = self._layers[-1]
        # Rounded, so that the order in which a processor adds up cannot break a tie.
        outputs: list[float] = (signal @ matrix + bias).round(6).ravel().tolist()
        return outputs

    def judge(self, outlook: Outlook) -> Judge:
        """Values a line by the seat's expected lead in points at the end of the round."""
        house, points, seat = house_features(outlook), unit(outlook.position.terms), outlook.seat

        def rate(lines: list[Line]) -> None:
            rows = [house + features(outlook, line.position, False) for line in lines]
            for line, output in zip(lines, self.outputs(rows), strict=True):
                line.value = lead(line.position, seat) + output * points

        return rate

    def before_drawing(self, outlook: Outlook) -> float:
        """The same value for a draw, without going through the cards that it may bring."""
        position = outlook.position
        row = house_features(outlook) + features(outlook, position, True)
        return lead(position, outlook.seat) + self.outputs([row])[0] * unit(position.terms)


def save_weights(path: Path, weights: Sequence[NDArray[np.float32]]) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, *weights, features_version=FEATURES_VERSION)


def load_weights(path: Path) -> list[Matrix]:
    try:
        with np.load(path) as arrays:
            version = int(arrays["features_version"])
            weights = [arrays[f"arr_{n}"].astype(np.float64) for n in range(len(arrays) - 1)]
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile):
        raise ValueError(f"{path} holds no weights from training/train.py.") from None
    if version != FEATURES_VERSION:
        raise ValueError(
            f"{path} is for version {version} of the features, not {FEATURES_VERSION}."
        )
    return weights


@cache
def trained_network(path: Path = WEIGHTS) -> Network:
    return Network(load_weights(path))
