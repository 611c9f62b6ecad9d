"""The expert's judgement: two small networks, whose weights `training/train.py` makes.

One guesses the next player's hidden cards. The other says how much of a lead is still to come.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from rummy5000.bots.evaluation.feature_names import FEATURES_VERSION
from rummy5000.bots.evaluation.features import features, house_features, unit
from rummy5000.bots.evaluation.guess import Guess, card_clues, table_clues
from rummy5000.bots.evaluation.last_turns import final_lead, in_last_turns
from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.planner import Line, lead, quick_endings
from rummy5000.engine.core.position import Position

Layers = list[NDArray[np.float64]]  # each layer's matrix, then its bias
Rows = NDArray[np.uint8]

WEIGHTS = Path(__file__).with_name("network.npz")
# Outputs are rounded, so that the order in which a processor adds up cannot break a tie.
_PLACES = 6
_LONGEST_ODDS = 10  # as a logarithm: no card is ever ruled out


class Network(NamedTuple):
    value: Layers
    guess: Layers

    def appraisal(self, outlook: Outlook) -> "Appraisal":
        log_odds = _outputs(self.guess, clues(outlook)).clip(-_LONGEST_ODDS, _LONGEST_ODDS)
        odds = (1 / (1 + np.exp(-log_odds))).round(_PLACES).tolist()
        return Appraisal(self.value, outlook, odds)


class Appraisal:
    """Values what may follow from one outlook, as the seat's lead when the round ends."""

    def __init__(self, layers: Layers, outlook: Outlook, odds: list[float]) -> None:
        self._layers, self._odds = layers, odds
        self._house, self._unit = house_features(outlook), unit(outlook.position.terms)
        self.outlook = outlook
        self.guess = Guess(outlook, odds)

    def after_drawing(self, card: int) -> "Appraisal":
        return Appraisal(self._layers, self.outlook.after_drawing(card), self._odds)

    def row(self, position: Position, drawing: bool = False) -> bytes:
        return self._house + features(self.outlook, self.guess, position, drawing)

    def judge(self, lines: list[Line]) -> None:
        """The network knows only whole turns, so a line is worth its better quick ending."""
        endings = [quick_endings(line) for line in lines]
        values = iter(self._values([position for each in endings for position in each]))
        for line, each in zip(lines, endings, strict=True):
            line.value = next(values) if len(each) == 1 else max(next(values), next(values))

    def before_drawing(self) -> float:
        """The value of a draw, without going through the cards that it may bring."""
        return self._values([self.outlook.position], drawing=True)[0]

    def _values(self, positions: list[Position], drawing: bool = False) -> list[float]:
        rows = as_rows([self.row(position, drawing) for position in positions])
        outputs = _outputs(self._layers, rows).round(_PLACES).tolist()
        outlook, points = self.outlook, self._unit
        return [
            final_lead(outlook, at)
            if in_last_turns(outlook, at)
            else lead(at, outlook.seat) + more * points
            for at, more in zip(positions, outputs, strict=True)
        ]


def as_rows(rows: Sequence[bytes]) -> Rows:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)


def clues(outlook: Outlook) -> Rows:
    """A row for each of the 64 numbers that a card can have."""
    masks = np.array(card_clues(outlook), "<i8").view(np.uint8)
    own = np.unpackbits(masks, bitorder="little").reshape(-1, 64).T
    return np.hstack([own, as_rows([table_clues(outlook)] * 64)])


def _outputs(layers: Layers, rows: Rows) -> NDArray[np.float64]:
    signal = rows.astype(np.float64)
    for matrix, bias in zip(layers[:-2:2], layers[1:-2:2], strict=True):
        signal = np.maximum(signal @ matrix + bias, 0)
    outputs: NDArray[np.float64] = signal @ layers[-2] + layers[-1]
    return outputs.ravel()


def save_network(path: Path, network: Network) -> None:
    arrays: dict[str, Any] = {
        f"{part}_{number}": array.astype(np.float32)
        for part, layers in network._asdict().items()
        for number, array in enumerate(layers)
    }
    with path.open("wb") as file:
        np.savez_compressed(file, features_version=FEATURES_VERSION, **arrays)


def load_network(path: Path) -> Network:
    try:
        with np.load(path) as arrays:
            version = int(arrays["features_version"])
            if version == FEATURES_VERSION:
                return Network(_layers(arrays, "value"), _layers(arrays, "guess"))
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, KeyError, TypeError, EOFError, BadZipFile):
        raise ValueError(f"{path} holds no weights from training/train.py.") from None
    raise ValueError(f"{path} is for version {version} of the features, not {FEATURES_VERSION}.")


def _layers(arrays: Mapping[str, NDArray[np.float32]], part: str) -> Layers:
    count = max(2, sum(name.startswith(part) for name in arrays))
    return [arrays[f"{part}_{number}"].astype(np.float64) for number in range(count)]


@cache
def trained_network(path: Path = WEIGHTS) -> Network:
    return load_network(path)
