"""Compiles the engine and the bots' search with mypyc. With no C compiler, the same source runs."""

from pathlib import Path

from mypyc.build import mypycify
from setuptools import setup
from setuptools.command.build_ext import build_ext

ENGINE = """
    cards deal debts hand history legal melds moves new_melds position referee round sampling
    scoring terms
"""
BOTS = "features medium memory patterns planner playout worlds"
# A first install is built before any dependency is there, so no build may lean on one.
ISOLATED = ["--no-site-packages", "--follow-imports=silent"]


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


sources = [f"src/rummy5000/engine/{name}.py" for name in ENGINE.split()]
sources += [f"src/rummy5000/bots/{name}.py" for name in BOTS.split()]
setup(
    ext_modules=mypycify(ISOLATED + sources, group_name="rummy5000.native", debug_level="0"),
    cmdclass={"build_ext": CompileIfPossible},
)
