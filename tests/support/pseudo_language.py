"""A made-up language: English with every letter accented, so plain letters are untranslated."""

import contextlib
import re
import string

import polib
import pytest
from playwright.sync_api import Locator, Page

from rummy5000.app.pages import templates
from rummy5000.table.model.names import BOT_NAMES
from rummy5000.words import language

# Greek's code, so that the dates which a browser writes by itself have no plain letters either.
CODE = "el"
ACCENTED = "áƀçðéƒĝĥîĵķļɱñöþǫŕšţûṽŵẋýž"
LETTERS = str.maketrans(string.ascii_letters, ACCENTED + ACCENTED.upper())
NAMES = "|".join(("5000 Rummy", *BOT_NAMES))
# Placeholders, a pattern's escapes, and the names that no language changes.
KEPT = re.compile(rf"(\{{\w+\}}|\\\w|\b(?:{NAMES})\b)")

# Reports every text that a page ever holds, however briefly, with plain letters in it.
WATCHER = r"""{
  const SPOKEN = ["aria-label", "aria-description", "aria-roledescription", "aria-valuetext",
    "alt", "title", "placeholder", "label"];
  // Addresses, files' endings and the notation's cards are the same in any language.
  const SAME =
    /\b(NAMES|rummy5000( game)?)\b|https?:\S+|\.[a-z]+\b|\b(10|[2-9AJQK])[CDHS]\b|\bJK\b/g;
  const seen = new Set();
  const check = (text, element) => {
    if (!text || seen.has(text) || element.closest("script, code, [translate=no]")) return;
    seen.add(text);
    if (element.tagName === "NOSCRIPT") text = text.replace(/<[^>]*>/g, "");
    if (/[A-Za-z]{2}/.test(text.replace(SAME, ""))) reportUntranslated(text.trim());
  };
  const visit = (node) => {
    if (node instanceof Text && node.parentElement) check(node.data, node.parentElement);
    if (!(node instanceof Element)) return;
    for (const name of SPOKEN) check(node.getAttribute(name), node);
    if (node.matches("meta[name=description]")) check(node.content, node);
    node.childNodes.forEach(visit);
  };
  new MutationObserver((changes) => {
    for (const { type, target, addedNodes } of changes) {
      (type === "childList" ? addedNodes : [target]).forEach(visit);
    }
  }).observe(document, {
    subtree: true, childList: true, characterData: true, attributeFilter: SPOKEN,
  });
}""".replace("NAMES", NAMES)


def pseudo(english):
    """Takes a pattern too."""
    if isinstance(english, re.Pattern):
        return re.compile(pseudo(english.pattern), english.flags)
    parts = KEPT.split(english)
    return "".join(part if at % 2 else part.translate(LETTERS) for at, part in enumerate(parts))


@contextlib.contextmanager
def only_the_pseudo_language(folder):
    """Write its catalogues into `folder`, as a translator would, and read languages from there."""
    (folder / CODE).mkdir()
    for path in (language.CATALOGUES / "es").glob("*.po"):
        catalogue = polib.pofile(path)
        for entry in catalogue:
            if entry.msgid_plural:
                entry.msgstr_plural = {0: pseudo(entry.msgid), 1: pseudo(entry.msgid_plural)}
            else:
                entry.msgstr = pseudo(entry.msgid)
        catalogue.save(folder / CODE / path.name)

    def forget_languages():
        language._languages.cache_clear()
        templates.environment.cache_clear()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(language, "CATALOGUES", folder)
        forget_languages()
        try:
            yield
        finally:
            forget_languages()


def find_things_by_their_english(monkeypatch):
    """So that the helpers which drive the English pages drive these too."""

    def by_role(find):
        return lambda self, role, name=None, **more: find(
            self, role, name=name and pseudo(name), **more
        )

    def by_words(find):
        return lambda self, words, **more: find(self, pseudo(words), **more)

    for place in (Page, Locator):
        monkeypatch.setattr(place, "get_by_role", by_role(place.get_by_role))
        monkeypatch.setattr(place, "get_by_label", by_words(place.get_by_label))
        monkeypatch.setattr(place, "get_by_text", by_words(place.get_by_text))
