"""The languages: English, which stands in the code, and one for each folder of catalogues."""

from functools import cache, cached_property
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

import polib

CATALOGUES = Path(__file__).parent / "catalogues"


class Language:
    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def catalogue(self) -> polib.POFile:
        """All of the language's files as one. They are read as they are, so none can be stale."""
        whole = polib.POFile()
        for path in sorted((CATALOGUES / self.code).glob("*.po")):
            part = polib.pofile(str(path))
            whole.metadata |= part.metadata
            whole.extend(part)
        return whole

    @cached_property
    def translations(self) -> NullTranslations:
        if not self.catalogue:
            return NullTranslations()
        return GNUTranslations(BytesIO(self.catalogue.to_binary()))


ENGLISH = Language("en")


@cache
def _languages() -> dict[str, Language]:
    codes = sorted(folder.name for folder in CATALOGUES.iterdir() if folder.is_dir())
    return {ENGLISH.code: ENGLISH} | {code: Language(code) for code in codes}


def language_codes() -> list[str]:
    return list(_languages())


def language_for(*tags: str) -> Language:
    """The language of the first tag, such as "es-MX", that has one; or else English."""
    known = {code.lower(): language for code, language in _languages().items()}
    for tag in map(str.lower, tags):
        if language := known.get(tag) or known.get(tag.partition("-")[0]):
            return language
    return ENGLISH
