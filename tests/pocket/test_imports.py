"""What the routes import must be in the site. A browser would only find out on that page."""

import re
import subprocess
import sys

from support.pocket_site import BUILDER

IMPORT_EVERY_ROUTE = """
import importlib, sys
before = set(sys.modules)
import rummy5000.pocket.restoring
from rummy5000.pocket.warming import load_routes
load_routes()
print(*set(sys.modules) - before)
"""


def test_every_route_exists_and_imports_only_what_is_bundled():
    command = [sys.executable, "-c", IMPORT_EVERY_ROUTE]
    loaded = subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()
    build = "".join(path.read_text(encoding="utf-8") for path in BUILDER.glob("*.py"))
    left_out = re.findall(r"\w+", re.search(r"LEFT_OUT = (.*)", build)[1])
    assert {f"rummy5000.{name}" for name in left_out}.isdisjoint(loaded)
    bundled = re.findall(r"\w+", re.search(r"ARCHIVES = \{.*?\}", build, re.S)[0].replace("-", "_"))
    packages = {
        name.partition(".")[0] for name in loaded if not re.search(r"^_|mypyc|^cython", name)
    }
    assert packages - sys.stdlib_module_names - set(bundled) == {"rummy5000"}
