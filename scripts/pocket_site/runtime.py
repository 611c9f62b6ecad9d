"""Fetch Pyodide and the libraries, and compile them. The result is cached until a pin changes."""

import base64
import gzip
import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections import defaultdict
from pathlib import Path

HERE = Path(__file__).parent
REPOSITORY = HERE.parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "rummy5000/pocket"

PYODIDE = "314.0.8"
PYODIDE_SHA512 = (
    "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
)
PYTHON = "3.14"
# MarkupSafe has no wheel for WebAssembly, and works without its compiled half.
PLATFORMS = ("pyemscripten_2026_0_wasm32", "manylinux_2_28_x86_64")
# Each at its version in pins.txt, unless it has one here.
ARCHIVES = {
    "libraries": """
        annotated-types cachetools jinja2 markupsafe mypy-extensions polib pydantic pydantic-core
        typing-extensions typing-inspection
    """,
    "numpy": "numpy==2.6.0rc1",  # the first with a wheel for WebAssembly
    "readers": "chardet et-xmlfile openpyxl",
}
UNUSED = re.compile(
    r"\.dist-info/|/tests/|\.(pyi|h|c|a|pxd|typed)$|linux-gnu\.so$"
    r"|^pydantic/(v1/|mypy)|^numpy/(f2py|fft|random|testing|_pyinstaller)/"
    r"|^numpy/.*/(\w+_tests|_simd|lapack_lite)\.cpython"
)
# Hosts know ".js" for a script, but not all know ".mjs".
PYODIDE_FILES = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
}


def pinned(name: str) -> str:
    pins = (REPOSITORY / "pins.txt").read_text(encoding="utf-8")
    return re.findall(rf"^{name}==\S+", pins, re.MULTILINE)[0]


def requirements() -> dict[str, list[str]]:
    return {
        archive: [name if "==" in name else pinned(name) for name in names.split()]
        for archive, names in ARCHIVES.items()
    }


def built_runtime() -> Path:
    """A folder with Pyodide, the compiled libraries, and the runtime's part of the `site`."""
    recipe = [HERE / name for name in ("runtime.py", "compiling.py", "in-pyodide.mjs")]
    recipe += sorted((HERE / "licences").iterdir())
    inputs = json.dumps(requirements()).encode() + b"".join(path.read_bytes() for path in recipe)
    built = CACHE / hashlib.sha256(inputs).hexdigest()[:16]
    if not built.exists():
        print("Fetching and compiling the runtime. This is done once.", file=sys.stderr)
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as work:
            build_runtime(Path(work), Path(work, "built"))
            if not built.exists():  # unless another build has just made it
                Path(work, "built").rename(built)
    return built


def build_runtime(work: Path, built: Path) -> None:
    fetch_pyodide(work, built / "pyodide")
    licences = {path.stem: path.read_bytes() for path in sorted((HERE / "licences").iterdir())}
    for name, wanted in requirements().items():
        licences |= fetch_wheels(wanted, work / name, built / name)
    in_pyodide(built, {"built": built}, "compiling.compile_runtime", *ARCHIVES)

    files = {new: (built / "pyodide" / old).read_bytes() for old, new in PYODIDE_FILES.items()}
    files["python_stdlib.zip"] = (built / "python_stdlib.zip").read_bytes()
    files |= {f"{name}.files": archive(built / name) for name in ARCHIVES}
    # With no packages in it, Pyodide has nothing to ask another host for.
    lock = json.loads((built / "pyodide/pyodide-lock.json").read_bytes())
    files["pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
    folder = built / "site/app/runtime"
    folder.mkdir(parents=True)
    for name, content in files.items():
        # Gzipped here, since a plain host may not compress, or not these types.
        (folder / f"{name}.pack").write_bytes(gzip.compress(content, mtime=0))

    source = f"Pyodide {PYODIDE} is unmodified. Its source is at https://github.com/pyodide/pyodide"
    texts = {"rummy5000": (REPOSITORY / "LICENSE").read_bytes(), **licences}
    sections = [f"\n\n======== {name} ========\n\n".encode() + texts[name] for name in texts]
    (built / "site/app/licences.txt").write_bytes(source.encode() + b"".join(sections))


def fetch_pyodide(work: Path, folder: Path) -> None:
    command = [shutil.which("npm") or "npm", "pack", "--loglevel=error", f"pyodide@{PYODIDE}"]
    subprocess.run(command, cwd=work, check=True, stdout=subprocess.DEVNULL)
    packed = work / f"pyodide-{PYODIDE}.tgz"
    if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != PYODIDE_SHA512:
        sys.exit(f"pocket: npm's pyodide {PYODIDE} is not the one that is pinned.")
    folder.mkdir(parents=True)
    with tarfile.open(packed) as package:
        for name in (*PYODIDE_FILES, "python_stdlib.zip", "pyodide-lock.json"):
            (folder / name).write_bytes(package.extractfile(f"package/{name}").read())


def fetch_wheels(wanted: list[str], wheels: Path, folder: Path) -> dict[str, bytes]:
    """Unpacks them in `folder`, and returns their licences."""
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    command += [
        "--no-deps",
        "--only-binary=:all:",
        f"--python-version={PYTHON}",
        f"--dest={wheels}",
    ]
    for requirement in wanted:
        platform = PLATFORMS[requirement.startswith("markupsafe")]
        subprocess.run([*command, f"--platform={platform}", requirement], check=True)
    licences = {}
    for path in sorted(wheels.iterdir()):
        with zipfile.ZipFile(path) as wheel:
            names = wheel.namelist()
            wheel.extractall(folder, [name for name in names if not UNUSED.search(name)])
            found = [
                name for name in names if re.search(r"dist-info/.*(LICEN|COPYING).*[^/]$", name)
            ]
            # A wheel with no file for its licence names it in its metadata.
            found = found or [name for name in names if name.endswith("dist-info/METADATA")]
            licences |= {name.replace(".dist-info", ""): wheel.read(name) for name in found}
    return licences


def in_pyodide(
    runtime: Path, mounts: dict[str, Path], step: str, *arguments: str, stdlib: Path | None = None
) -> None:
    """Run a step under Node. Bytecode must be made by the Python that will run it."""
    job = {
        "pyodide": str(runtime / "pyodide"),
        "stdlib": str(stdlib or runtime / "pyodide/python_stdlib.zip"),
        "mounts": {name: str(path) for name, path in {"steps": HERE, **mounts}.items()},
        "code": f"import {step.partition('.')[0]}; {step}(*{arguments!r})",
    }
    subprocess.run(["node", HERE / "in-pyodide.mjs", json.dumps(job)], check=True)


def archive(folder: Path) -> bytes:
    """In the form that web/pocket/workers/python.js unpacks."""
    contents: dict[str, dict[str, bytes]] = defaultdict(dict)
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        contents[path.parent.relative_to(folder).as_posix()][path.name] = path.read_bytes()
    sizes = {at: {name: len(files[name]) for name in files} for at, files in contents.items()}
    index = json.dumps(sizes).encode()
    body = b"".join(content for files in contents.values() for content in files.values())
    return len(index).to_bytes(4, "big") + index + body
