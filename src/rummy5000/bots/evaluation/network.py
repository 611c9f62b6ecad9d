"""The expert's judgement: two small networks, whose weights `training/train.py` makes.

One guesses the next player's hidden cards. The other says how much of a lead is still to come.
"""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from rummy5000.bots.evaluation.feature_names import CLUE_NAMES, FEATURE_NAMES, FEATURES_VERSION
from rummy5000.bots.evaluation.features import features, final_leads, house_features
from rummy5000.bots.evaluation.guess import Guess, card_clues, table_clues
from rummy5000.bots.memory import Outlook
from rummy5000.bots.search.planner import Line, judge_by_endings
from rummy5000.engine.core.position import Position

Layers = list[NDArray[np.floating]]  # each layer's matrix, then its bias
Rows = NDArray[np.uint8]

WEIGHTS = Path(__file__).with_name("network.npz")
MAX_BYTES = 16_000_000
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
        self._house = house_features(outlook)
        self.outlook = outlook
        self.guess = Guess(outlook, odds)

    def after_drawing(self, card: int) -> "Appraisal":
        return Appraisal(self._layers, self.outlook.after_drawing(card), self._odds)

    def rows(self, positions: list[Position], drawing: bool = False) -> Rows:
        numbers = features(self.outlook, self.guess, self._house, positions, drawing)
        return np.frombuffer(numbers, np.uint8).reshape(len(positions), -1)

    def judge(self, lines: list[Line]) -> None:
        judge_by_endings(lines, self._values)

    def before_drawing(self) -> float:
        """The value of a draw, without going through the cards that it may bring."""
        return self._values([self.outlook.position], drawing=True)[0]

    def _values(self, positions: list[Position], drawing: bool = False) -> list[float]:
        outputs = _outputs(self._layers, self.rows(positions, drawing)).round(_PLACES)
        return final_leads(self.outlook, positions, outputs.tolist())


def clues(outlook: Outlook) -> Rows:
    """A row for each of the 64 numbers that a card can have."""
    masks = np.array(card_clues(outlook), "<i8").view(np.uint8)
    rows = np.empty((64, len(CLUE_NAMES)), np.uint8)
    own = np.unpackbits(masks, bitorder="little").reshape(-1, 64).T
    rows[:, : own.shape[1]] = own
    rows[:, own.shape[1] :] = np.frombuffer(table_clues(outlook), np.uint8)
    return rows


def _outputs(layers: Layers, rows: Rows) -> NDArray[np.floating]:
    signal = rows.astype(layers[0].dtype)
    for at in range(0, len(layers), 2):
        if at:
            np.maximum(signal, 0, out=signal)
        signal = signal.dot(layers[at])
        signal += layers[at + 1]
    return signal.ravel()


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
        _check_size(path)
        with np.load(path) as arrays:
            version = int(arrays["features_version"])
            if version in (2, FEATURES_VERSION):
                value = _layers(arrays, "value")
                if version == 2:  # it knows nothing of four house rules, so it gives them no weight
                    place = FEATURE_NAMES.index("house.no_runs")
                    value[0] = np.insert(value[0], [place] * 4, 0, axis=0)
                return Network(value, _layers(arrays, "guess"))
    except OSError as error:
        raise ValueError(f"Cannot read {path}: {error.strerror}.") from None
    except Exception:  # damage can show in zipfile, zlib, or the parser of an array's header
        raise ValueError(f"{path} holds no weights from training/train.py.") from None
    raise ValueError(f"{path} is for version {version} of the features, not {FEATURES_VERSION}.")


def _check_size(path: Path) -> None:
    """NumPy unpacks whatever it is given. Other methods than its own swell past a stated size."""
    too_large = OSError(0, f"weights may be at most {MAX_BYTES // 10**6} MB, unpacked")
    if path.stat().st_size > MAX_BYTES:
        raise too_large
    with ZipFile(path) as archive:
        parts = archive.infolist()
    if sum(part.file_size for part in parts) > MAX_BYTES:
        raise too_large
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise BadZipFile


def _layers(arrays: Mapping[str, NDArray[np.float32]], part: str) -> Layers:
    count = max(2, sum(name.startswith(part) for name in arrays))
    return [arrays[f"{part}_{number}"].astype(np.float64) for number in range(count)]


@cache
def trained_network(path: Path = WEIGHTS) -> Network:
    return load_network(path)
