"""Templates and catalogues are slow to compile in WebAssembly, so the build does it."""

from functools import cache
from gettext import GNUTranslations
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from rummy5000.app.pages.templates import environment
from rummy5000.words import ENGLISH, language_codes, language_for

FOLDER = Path(__file__).parent / "compiled"


def compile_all() -> None:
    FOLDER.mkdir()
    for language in map(language_for, language_codes()):
        if language is not ENGLISH:
            language.catalogue.save_as_mofile(str(FOLDER / f"{language.code}.mo"))
    use_compiled()
    load_templates()


def load_templates() -> None:
    for code in language_codes():
        templates = environment(language_for(code))
        for name in templates.list_templates(["html"]):
            templates.get_template(name)


@cache
def use_compiled() -> None:
    for path in FOLDER.glob("*.mo"):
        with path.open("rb") as file:
            language_for(path.stem).translations = GNUTranslations(file)
    for code in language_codes():
        templates = environment(language_for(code))
        templates.bytecode_cache = FileSystemBytecodeCache(str(FOLDER), f"{code}-%s")
        templates.auto_reload = False  # the files are unpacked afresh at each start
