"""Write the pocket edition, a folder that any web host can serve. It needs pip and Node 18."""

import argparse
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from runtime import HERE, REPOSITORY, archive, built_runtime, in_pyodide

from engine import NoToolchain, compile_engine, toolchain

PACKAGE = REPOSITORY / "src/rummy5000"
# What only a server, a terminal or training uses.
LEFT_OUT = ("arena", "cli", "env", "server", "storage", "terminal", "workers")
# The first deal does not wait for these.
LATER = ("app/runtime/numpy.files", "app/runtime/readers.files", "app/licences.txt")
TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
SERVICE_WORKER = "service-worker.js"


def build(site: Path, work: Path, tools: Path | None) -> None:
    runtime = built_runtime()
    shutil.copytree(runtime / "site", site)
    game = work / "game"
    shutil.copytree(
        PACKAGE, game / "rummy5000", ignore=shutil.ignore_patterns("__pycache__", "*.so")
    )
    if tools:
        compile_engine(tools, runtime, game)
    for name in LEFT_OUT:
        shutil.rmtree(game / "rummy5000" / name)
    version = digest(archive(game) + runtime.name.encode() + sources_of(HERE))[:16]
    mounts = {"game": game, "site": site, "libraries": runtime / "libraries"}
    in_pyodide(runtime, mounts, "writing.write_game", version, stdlib=runtime / "python_stdlib.zip")
    (site / "app/runtime/game.files.pack").write_bytes(gzip.compress(archive(game), mtime=0))

    policy = (site / "policy").read_text(encoding="utf-8")
    (site / "policy").unlink()
    release = {"version": version, "policy": policy, "files": listing(site)}
    source = (PACKAGE / "web/pocket" / SERVICE_WORKER).read_text(encoding="utf-8")
    script = f"globalThis.release = {json.dumps(release, separators=(',', ':'))};\n{source}"
    (site / SERVICE_WORKER).write_text(script, encoding="utf-8")


def sources_of(folder: Path) -> bytes:
    return b"".join(path.read_bytes() for path in sorted(folder.glob("*.py")))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def listing(site: Path) -> dict[str, dict[str, object]]:
    """As service-worker.js describes a file."""
    files = {}
    for path in sorted(path for path in site.rglob("*") if path.is_file()):
        name = path.relative_to(site).as_posix().removesuffix(".pack")
        content = path.read_bytes()
        flags = {"packed": path.suffix == ".pack", "later": name in LATER}
        files[name] = {
            "hash": digest(content),
            "size": len(content),
            "type": TYPES.get(Path(name).suffix, "application/octet-stream"),
            **{flag: True for flag in flags if flags[flag]},
        }
    return files


def tools_for(compiled: bool | None) -> Path | None:
    if compiled is False:
        return None
    try:
        return toolchain()
    except NoToolchain as why:
        if compiled:
            sys.exit(f"pocket: the engine cannot be compiled: {why}.")
        print(f"Building the slow edition, with the engine uncompiled: {why}.", file=sys.stderr)
        return None


def main() -> None:
    parser = argparse.ArgumentParser(prog="./pocket", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="new, empty, or an earlier build")
    parser.add_argument(
        "--compile",
        action=argparse.BooleanOptionalAction,
        help="insist on the compiled engine, or do without it (default: compile where possible)",
    )
    asked = parser.parse_args()
    folder = asked.folder
    is_earlier_build = (folder / SERVICE_WORKER).is_file() and (folder / "app/runtime").is_dir()
    if folder.exists() and not is_earlier_build and (folder.is_file() or any(folder.iterdir())):
        sys.exit(f"pocket: {folder} holds something else. Name a new or empty folder.")
    if not (shutil.which("node") and shutil.which("npm")):
        sys.exit("pocket: Node 18 or later is needed, with npm: https://nodejs.org/")
    try:
        with tempfile.TemporaryDirectory() as work:
            site = Path(work, "site")
            build(site, Path(work), tools_for(asked.compile))
            if is_earlier_build:
                shutil.rmtree(folder / "app")
            shutil.copytree(site, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    except (subprocess.CalledProcessError, OSError) as error:
        cause = error if isinstance(error, OSError) else f"{Path(error.cmd[0]).name} failed"
        sys.exit(f"pocket: the site was not written: {cause}.")
    print(f"Wrote the pocket edition to {folder}.")


main()
