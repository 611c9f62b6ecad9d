"""Runs in Pyodide: writes the site's own files, with the game's own code."""

import shutil
import sys
from pathlib import Path

from compiling import compile_folder

GAME, SITE = Path("/build/game"), Path("/build/site")
sys.path += [str(GAME), "/build/libraries"]


def write_game(version: str) -> None:
    compile_folder(GAME, optimize=0)

    from rummy5000 import web
    from rummy5000.app.pages.pocket_policy import POLICY
    from rummy5000.pocket import precompiled
    from rummy5000.pocket.static_pages import static_pages

    for name, content in static_pages(version).items():
        (SITE / name).parent.mkdir(parents=True, exist_ok=True)
        (SITE / name).write_text(content, encoding="utf-8")
    (SITE / "policy").write_text(POLICY, encoding="utf-8")
    precompiled.compile_all()

    for path in sorted(web.FOLDER.rglob("*")):
        if path.suffix in web.ASSET_SUFFIXES and path.name != "service-worker.js":
            served = SITE / "app/static" / path.relative_to(web.FOLDER)
            served.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, served)
    # Python reads the sprites, for their addresses, but no other asset and no catalogue's source.
    for path in sorted(GAME.rglob("*")):
        if path.suffix in (".js", ".ts", ".css", ".png"):
            path.unlink()
        elif path.suffix == ".po":
            path.write_bytes(b"")  # its folder still names the language
