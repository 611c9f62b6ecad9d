"""What a file costs to read is bounded, and not only its size."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.swollen_files import READERS

# Past its memory the child raises or aborts. Its clock is processor time, and only catches a
# runaway: benchmarks/swollen_files.py has the true figures.
READ_EACH = """
import resource, signal, sys
from support.swollen_files import READERS
refusal_of, files = READERS[sys.argv[1]]
resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20, 300 * 2**20))
for name, make in files.items():
    if name in sys.argv[2:]:
        continue
    print(name, flush=True)
    data = make()
    signal.setitimer(signal.ITIMER_PROF, 15)
    assert refusal_of(data), "It was not refused."
"""


# These cost a second or two by their sheer size, and unfold to nothing: the benchmark has them.
MERELY_LARGE = [
    "the most rivals",
    "sums that nearly fit",
    "words for scores",
    "games in doubt",
    "decks",
    "attributes",
]


@pytest.mark.parametrize("kind", READERS)
def test_a_small_file_that_unfolds_is_refused_in_words_under_a_cap_on_memory(kind):
    done = subprocess.run(
        [sys.executable, "-c", READ_EACH, kind, *MERELY_LARGE],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert done.stdout.splitlines() == [it for it in READERS[kind][1] if it not in MERELY_LARGE]
