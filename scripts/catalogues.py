"""Bring the catalogues up to date with the source, and say what is left to translate.

python scripts/catalogues.py [PART…]       add new sentences and drop old ones
python scripts/catalogues.py --check       change nothing, and fail if anything is amiss
python scripts/catalogues.py --add fr      start a language
"""

import argparse
import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import polib
from babel.messages.extract import extract_from_file
from babel.messages.plurals import get_plural

from rummy5000.app.pages.catalogue import FOR_SCRIPTS

SOURCE = Path(__file__).parents[1] / "src/rummy5000"
CATALOGUES = SOURCE / "words/catalogues"
KEYWORDS = {"t": (1,), "tn": (1, 2), "tc": ((1, "c"), 2)}
STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
LITERAL = rf"\s*({STRING}(?:\s*\+\s*{STRING})*)"
CALL = re.compile(rf"\b(t|tn|tc)\({LITERAL}(?:,{LITERAL})?")
COMMENT = re.compile(r"^\s*(//|/?\*).*", re.MULTILINE)

# A context, the English, and its plural.
Key = tuple[str | None, str, str]
Call = tuple[int, str, list[str], list[str]]
# For each part of the source, its keys, and whether a script uses each.
Sentences = dict[str, dict[Key, bool]]


def calls_in_script(file: BinaryIO, *_: object, **__: object) -> Iterator[Call]:
    """Babel's own extractor misses a call that stands among another's values."""
    for name, *literals in CALL.findall(COMMENT.sub("", file.read().decode())):
        strings = ["".join(map(ast.literal_eval, re.findall(STRING, each))) for each in literals]
        yield 0, name, strings, []


EXTRACTORS = {".py": "python", ".js": calls_in_script, ".html": "jinja2.ext:babel_extract"}
OPTIONS = {"silent": "false"}  # a template that cannot be parsed is an error


def part_of(path: Path) -> str:
    """Each package has a catalogue, and so has each folder of the client's pages."""
    folders = path.parent.parts
    if folders[:2] == ("web", "pages"):
        return "-".join(("page", *folders[2:4]))
    return folders[1] if folders[:2] in (("web", "board"), ("web", "pocket")) else path.parts[0]


def extract(source: Path) -> Sentences:
    found: Sentences = defaultdict(dict)
    for path in sorted(path for path in source.rglob("*") if path.suffix in EXTRACTORS):
        method = EXTRACTORS[path.suffix]
        for _, english, _, context in extract_from_file(method, path, KEYWORDS, options=OPTIONS):
            one, many = (english, "") if isinstance(english, str) else english
            keys = found[part_of(path.relative_to(source))]
            keys[context, one, many] = keys.get((context, one, many)) or path.suffix == ".js"
    return found


def key_of(entry: polib.POEntry) -> Key:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms_of(entry: polib.POEntry) -> list[str]:
    return list(entry.msgstr_plural.values()) or [entry.msgstr]


def read(folder: Path) -> dict[str, dict[Key, list[str]]]:
    """A language's finished translations, by part."""
    return {
        path.stem: {key_of(e): forms_of(e) for e in polib.pofile(path) if e.translated()}
        for path in sorted(folder.glob("*.po"))
    }


def plural_forms(folder: Path) -> str:
    """The rule that words.po gives, which starts as Babel's."""
    if (first := folder / "words.po").exists():
        return polib.pofile(first).metadata["Plural-Forms"]
    return get_plural(folder.name.replace("-", "_")).plural_forms


def catalogue(folder: Path, keys: dict[Key, bool], known: dict[Key, list[str]]) -> polib.POFile:
    plurals = plural_forms(folder)
    blank = [""] * int(re.findall(r"\d+", plurals)[0])
    file = polib.POFile(wrapwidth=0)
    file.metadata = {
        "Language": folder.name,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": plurals,
    }
    for key in sorted(keys, key=lambda key: (key[1], key[0] or "")):
        context, one, many = key
        forms = known.get(key, blank)
        texts = {"msgstr_plural": dict(enumerate(forms))} if many else {"msgstr": forms[0]}
        comment = FOR_SCRIPTS if keys[key] else ""
        file.append(
            polib.POEntry(msgctxt=context, msgid=one, msgid_plural=many, comment=comment, **texts)
        )
    return file


def placeholders(text: str) -> set[str]:
    """With any brace that stands alone, which would fail when the sentence is filled in."""
    return set(re.findall(r"\{\w+\}|[{}]", text))


def faults_of(entry: polib.POEntry, others: list[list[str]]) -> Iterator[str]:
    # The form for one may say "a card", and leave the number out.
    optional = {"{count}"} if entry.msgid_plural else set()
    wanted = placeholders(entry.msgid_plural or entry.msgid) - optional
    if not entry.translated():
        yield "is not translated"
    elif any(placeholders(form) - optional != wanted for form in forms_of(entry)):
        yield "has other placeholders in translation"
    elif any(forms != forms_of(entry) for forms in others):
        yield f"has several translations, {others}: choose one, or give it a context"


def review(folder: Path, sentences: Sentences, parts: list[str], write: bool) -> Iterator[str]:
    """Yield each fault in one language."""
    stored = read(folder)
    anywhere = {key: forms for known in stored.values() for key, forms in known.items()}
    for part in parts or sorted({*sentences, *stored}):
        path, keys = folder / f"{part}.po", sentences.get(part, {})
        wanted = catalogue(folder, keys, anywhere | stored.get(part, {}))
        text = str(wanted) if keys else ""
        if write and keys:
            path.write_text(text, "utf-8", newline="\n")
        elif write:
            path.unlink(missing_ok=True)
        elif text != (path.read_text("utf-8") if path.exists() else ""):
            yield f"{folder.name}/{path.name} is stale: run scripts/catalogues.py"
        for entry in wanted:
            others = [known[key_of(entry)] for known in stored.values() if key_of(entry) in known]
            for fault in faults_of(entry, others):
                yield f"{folder.name}/{path.name}: {entry.msgid!r} {fault}"


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*")
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--add", metavar="CODE")
    arguments = parser.parse_args()
    if arguments.add:
        (CATALOGUES / arguments.add).mkdir()
    sentences = extract(SOURCE)
    faults = [
        fault
        for folder in sorted(filter(Path.is_dir, CATALOGUES.iterdir()))
        for fault in review(folder, sentences, arguments.parts, write=not arguments.check)
    ]
    sys.exit("\n".join(faults) or 0)


if __name__ == "__main__":
    main()
