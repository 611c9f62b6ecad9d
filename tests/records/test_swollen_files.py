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
    print(name, flush=True)
    data = make()
    signal.setitimer(signal.ITIMER_PROF, 15)
    assert refusal_of(data), "It was not refused."
"""


@pytest.mark.parametrize("kind", READERS)
def test_a_small_file_that_unfolds_is_refused_in_words_under_a_cap_on_memory(kind):
    done = subprocess.run(
        [sys.executable, "-c", READ_EACH, kind],
        cwd=Path(__file__).parents[1],
        env=os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert done.stdout.splitlines() == list(READERS[kind][1])
