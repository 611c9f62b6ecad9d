"""Runs in the toolchain's Python, beside setup.py: builds its extensions for Pyodide, into src."""

import hashlib
import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import setuptools

SUFFIX = ".cpython-314-wasm32-emscripten.so"
COMPILE = "emcc -c -O2 -w -fPIC -DNDEBUG -fno-strict-overflow -fvisibility=hidden"
# As emcc would link a side module, less its last step: conda-forge's wasm-opt is too old for it.
LINK = """
    wasm-ld -shared --experimental-pic --import-memory --unresolved-symbols=import-dynamic
    --export-dynamic --export-if-defined=__wasm_call_ctors
    --export-if-defined=__wasm_apply_data_relocs --strip-all
"""


def pyodide_headers(runtime: Path) -> Path:
    """This Python's headers, with each setting of pyconfig.h as Pyodide was built with it."""
    data: dict[str, dict[str, object]] = {}
    with zipfile.ZipFile(runtime / "pyodide/python_stdlib.zip") as stdlib:
        exec(stdlib.read("_sysconfigdata__emscripten_wasm32-emscripten.py"), data)
    settings = data["build_time_vars"]

    def setting(line: re.Match[str]) -> str:
        name = line[1]
        if name not in settings:
            return line[0]
        return f"#define {name} {settings[name]}" if settings[name] else ""

    headers = Path(shutil.copytree(sysconfig.get_path("include"), "include"))
    config = headers / "pyconfig.h"
    config.write_text(re.sub(r"(?m)^(?:#define|/\* #undef) (\w+) .*", setting, config.read_text()))
    return headers


def extensions() -> list[setuptools.Extension]:
    """Has mypyc write their C."""
    from distutils.core import run_setup  # setuptools supplies it

    sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = 4  # mypyc reads it as it is imported
    return run_setup("setup.py", stop_after="init").ext_modules


def build(extension: setuptools.Extension, headers: Path, library: Path) -> None:
    includes = [f"-I{folder}" for folder in (headers, *extension.include_dirs)]
    objects = [f"{source}.o" for source in extension.sources]
    for source, made in zip(extension.sources, objects, strict=True):
        subprocess.run([*COMPILE.split(), *includes, source, "-o", made], check=True)
    library.parent.mkdir(parents=True, exist_ok=True)
    subprocess.run([*LINK.split(), *objects, "-o", library], check=True)


def main(runtime: Path, cache: Path) -> None:
    paths = {each.name.replace(".", "/"): each for each in extensions()}
    inputs = [Path(__file__), *sorted(Path("build").rglob("*.[ch]"))]
    recipe = f"{sys.prefix} {runtime}".encode() + b"".join(map(Path.read_bytes, inputs))
    built = cache / f"engine-{hashlib.sha256(recipe).hexdigest()[:16]}.zip"
    if not built.exists():
        print("Compiling the engine. This is done when it changes.", file=sys.stderr)
        headers = pyodide_headers(runtime)
        for path, extension in paths.items():
            build(extension, headers, Path("libraries", path + SUFFIX))
        Path(shutil.make_archive(f"{built}.part", "zip", "libraries")).replace(built)
    shutil.unpack_archive(built, "src")
    for path in paths:
        Path("src", f"{path}.py").unlink(missing_ok=True)


main(*map(Path, sys.argv[1:]))
