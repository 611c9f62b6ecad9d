"""For studying the game: the expert's opinion, fast playouts, and arrays to learn from."""

from rummy5000.lab.analysis import evaluate, playout
from rummy5000.lab.batch import BatchEnv
from rummy5000.lab.encoder import Encoder
from rummy5000.learn.analysis.ranking import Evaluation

__all__ = ["BatchEnv", "Encoder", "Evaluation", "evaluate", "playout"]
