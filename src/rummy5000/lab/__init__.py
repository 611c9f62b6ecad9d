"""For studying the game: the expert's opinion, fast playouts, and arrays to learn from."""

from rummy5000.lab.analysis import Evaluation, evaluate, playout
from rummy5000.lab.batch import BatchEnv
from rummy5000.lab.encoder import Encoder

__all__ = ["BatchEnv", "Encoder", "Evaluation", "evaluate", "playout"]
