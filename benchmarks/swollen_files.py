"""What it costs to refuse the costliest files that we can build, each in a process of its own."""

import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from time import process_time

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.swollen_files import READERS  # type: ignore[import-not-found]


def cost_of(kind: str, name: str) -> str:
    refusal_of, files = READERS[kind]
    data = files[name]()
    start = process_time()
    words = str(refusal_of(data))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return f"{kind:8} {name:28} {process_time() - start:5.2f} s {megabytes:4} MB  {words[:60]}"


if __name__ == "__main__":
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for kind in sys.argv[1:] or READERS:
            for name in READERS[kind][1]:
                print(pool.submit(cost_of, kind, name).result())
