"""A language's words for the client's scripts, as a script that runs before them."""

import json
from functools import cache
from gettext import c2py

from rummy5000.words import Language

# The comment on a catalogue's entries that a script uses. No other entry is sent.
FOR_SCRIPTS = "in a script"


@cache
def catalogue_script(language: Language) -> str:
    """shared/words.js reads this. As in gettext, a context stands before its key, with U+0004."""
    entries = {
        f"{entry.msgctxt}\4{entry.msgid}" if entry.msgctxt else entry.msgid: (
            [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        )
        for entry in language.catalogue
        if entry.comment == FOR_SCRIPTS and entry.translated()
    }
    forms = language.catalogue.metadata.get("Plural-Forms", "plural=n != 1")
    rule = forms.partition("plural=")[2].rstrip("; ")
    c2py(rule)  # refuses all but arithmetic on n, which reads the same in JavaScript
    listing = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.rummy5000Words = {{ form: (n) => Number({rule}), entries: {listing} }};\n"
