"""Compiles the engine and the bots' search with mypyc. With no C compiler, the same source runs."""

from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext

COMPILED = """
    engine/core/cards engine/core/debts engine/core/hand engine/core/history engine/core/legal
    engine/core/melds engine/core/moves engine/core/new_melds engine/core/position
    engine/core/referee engine/core/terms engine/deal engine/round engine/sampling engine/scoring
    bots/memory bots/levels/medium bots/evaluation/features bots/evaluation/guess
    bots/evaluation/last_turns bots/evaluation/patterns bots/evaluation/prospects
    bots/search/planner bots/search/playout bots/search/worlds
    lab/actions lab/observation lab/watched
"""
# A first install is built before any dependency is there, so no build may lean on one.
ISOLATED = ["--no-site-packages", "--follow-imports=silent"]


class KeepOnlyCompiled(build):
    """setuptools would package an earlier build's files, even those since deleted from the source.

    The compiled modules stay, and are compiled again only if mypyc has written other C.
    """

    def run(self) -> None:
        compiled = set(map(Path, self.get_finalized_command("build_ext").get_outputs()))
        for path in set(Path(self.build_lib).rglob("*")) - compiled:
            if path.is_file():
                path.unlink()
        super().run()


class CompileIfPossible(build_ext):
    """All or nothing: the modules are small shims around one library, and fail without it."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            self.warn(f"rummy5000 will run as pure Python, since compiling failed: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)
            self.extensions = []


sources = [f"src/rummy5000/{name}.py" for name in COMPILED.split()]
setup(
    ext_modules=mypycify(ISOLATED + sources, group_name="rummy5000.native", debug_level="0"),
    cmdclass={"build": KeepOnlyCompiled, "build_ext": CompileIfPossible},
)
