"""Templates and catalogues are slow to compile in WebAssembly, so the build does it."""

from gettext import GNUTranslations
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from rummy5000.app.pages.templates import environment
from rummy5000.words import ENGLISH, language_codes, language_for

FOLDER = Path(__file__).parent / "compiled"


def compile_all() -> None:
    FOLDER.mkdir()
    languages = [language_for(code) for code in language_codes()]
    for language in languages:
        if language is not ENGLISH:
            language.catalogue.save_as_mofile(str(FOLDER / f"{language.code}.mo"))
    use_compiled()
    for templates in map(environment, languages):
        for name in templates.list_templates(["html"]):
            templates.get_template(name)


def use_compiled() -> None:
    for path in FOLDER.glob("*.mo"):
        with path.open("rb") as file:
            language_for(path.stem).translations = GNUTranslations(file)
    for code in language_codes():
        cache = FileSystemBytecodeCache(str(FOLDER), f"{code}-%s")
        environment(language_for(code)).bytecode_cache = cache
