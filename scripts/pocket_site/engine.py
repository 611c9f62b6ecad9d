"""Compile the modules that setup.py lists to WebAssembly, with a toolchain from conda-forge."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from runtime import CACHE, HERE, REPOSITORY, pinned

# Python is Pyodide's version. Its Emscripten is later than conda-forge's, but only the C
# library's headers are used here, and those agree.
TOOLS = ("python=3.14.2", "emscripten=4.0.9", "clang=21.1.8", "lld=21.1.8", "pip")
SETUPTOOLS = "setuptools==84.2.1"
INSTALLERS = ("micromamba", "mamba", "conda")


class NoToolchain(Exception):
    """Says why."""


def toolchain() -> Path:
    """Installed once, until a pin changes."""
    wheels = [pinned(name) for name in ("mypy", "librt")] + [SETUPTOOLS]
    prefix = CACHE / f"tools-{hashlib.sha256(str((TOOLS, wheels)).encode()).hexdigest()[:16]}"
    # A conda environment cannot be moved into place, so a last file says that it is whole.
    whole = prefix / "whole"
    if whole.exists():
        return prefix
    installer = next(filter(None, map(shutil.which, INSTALLERS)), None)
    if installer is None:
        raise NoToolchain("it needs micromamba, mamba or conda on the PATH")
    print("Fetching the compiler, which takes 2 GB. This is done once.", file=sys.stderr)
    shutil.rmtree(prefix, ignore_errors=True)
    create = [installer, "create", "--quiet", "--yes", f"--prefix={prefix}"]
    create += ["--override-channels", "--channel=conda-forge", *TOOLS]
    pip = [prefix / "bin/python", "-m", "pip", "install", "--quiet", "--root-user-action=ignore"]
    for command in (create, pip + wheels):
        if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
            raise NoToolchain("the compiler could not be installed, for the reason above")
    whole.touch()
    return prefix


def compile_engine(tools: Path, runtime: Path, game: Path) -> None:
    """Replaces those modules' sources in `game`."""
    with tempfile.TemporaryDirectory() as work:
        # mypyc writes beside setup.py, where a native build keeps C of its own.
        shutil.copy(REPOSITORY / "setup.py", work)
        Path(work, "src").symlink_to(game)
        path = f"{tools / 'bin'}{os.pathsep}{os.environ['PATH']}"
        command = [tools / "bin/python", "-B", HERE / "cross_compiling.py", runtime, CACHE]
        subprocess.run(command, cwd=work, env=os.environ | {"PATH": path}, check=True)
