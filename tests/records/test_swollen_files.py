"""What a file costs to read is bounded, and not only its size."""

import os
import subprocess
import sys
from pathlib import Path

from support.swollen_files import READERS

# Past its memory the child raises or aborts. Its clock is processor time, and only catches a
# runaway: benchmarks/swollen_files.py has the true figures.
READ_EACH = """
import resource, signal, sys
from support.swollen_files import READERS
resource.setrlimit(resource.RLIMIT_DATA, (300 * 2**20, 300 * 2**20))
for kind, name in (case.split(": ") for case in sys.argv[1:]):
    print(f"{kind}: {name}", flush=True)
    refusal_of, files = READERS[kind]
    data = files[name]()
    signal.setitimer(signal.ITIMER_PROF, 15)
    assert refusal_of(data), "It was not refused."
"""


# These cost up to two seconds by their sheer size, and unfold to nothing: the benchmark has them.
MERELY_LARGE = [
    "the most rivals",
    "sums that nearly fit",
    "words for scores",
    "games in doubt",
    "the most columns",
    "the most names",
    "decks",
    "words",
    "rounds",
    "rules",
    "attributes",
]


def test_a_small_file_that_unfolds_is_refused_in_words_under_a_cap_on_memory():
    cases = [
        f"{kind}: {name}"
        for kind, (_, files) in READERS.items()
        for name in files
        if name not in MERELY_LARGE
    ]
    done = subprocess.run(
        [sys.executable, "-c", READ_EACH, *cases],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert done.stdout.splitlines() == cases
