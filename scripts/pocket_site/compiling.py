"""Runs in Pyodide: turns source into bytecode, so that a phone never has to."""

import marshal
import re
import warnings
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

BUILT = Path("/build/built")
UNUSED_STDLIB = re.compile(
    r"(_pyrepl|_pydatetime|_pyio|antigravity|bdb|cProfile|cmd|dbm|doctest|ftplib|http|imaplib"
    r"|mailbox|modulefinder|multiprocessing|optparse|pdb|pickletools|plistlib|poplib|profile|pstats"
    r"|pyclbr|pydoc|smtplib|socketserver|sqlite3|tabnanny|tarfile|trace|unittest|wave|wsgiref"
    r"|xmlrpc)[./]"
)


def bytecode(source: bytes, name: str, optimize: int) -> bytes:
    """A .pyc that stands in for its source, with no date in it."""
    with warnings.catch_warnings(action="ignore"):
        code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def compile_folder(folder: Path, optimize: int) -> None:
    for path in sorted(folder.rglob("*.py")):
        name = str(path.relative_to(folder))
        path.with_suffix(".pyc").write_bytes(bytecode(path.read_bytes(), name, optimize))
        path.unlink()


def compile_runtime(*libraries: str) -> None:
    """Without docstrings, but for Pyodide and NumPy, which read their own."""
    with (
        zipfile.ZipFile(BUILT / "pyodide/python_stdlib.zip") as source,
        zipfile.ZipFile(BUILT / "python_stdlib.zip", "w") as compiled,
    ):
        for name in source.namelist():
            if name.endswith(".py") and not UNUSED_STDLIB.match(name):
                content = bytecode(source.read(name), name, 0 if "pyodide" in name else 2)
                compiled.writestr(zipfile.ZipInfo(f"{name}c"), content)
    for name in libraries:
        compile_folder(BUILT / name, 0 if name == "numpy" else 2)
