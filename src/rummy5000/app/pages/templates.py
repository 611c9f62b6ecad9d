"""Render a page in one language. Whatever goes into a template is escaped."""

import zlib
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import jinja2
from markupsafe import Markup, escape

from rummy5000 import words
from rummy5000.engine.names import card_name
from rummy5000.web import FOLDER
from rummy5000.words import Language, Message, render, tc

# Stands where a value that is markup will go, while the sentence round it is escaped.
SLOT = "\0{}\0"


def sprite_address(name: str) -> str:
    """Browsers keep pictures, so the address changes with the drawings that scripts rely on."""
    path = f"img/{name}.svg"
    return f"/static/{path}?v={zlib.crc32((FOLDER / path).read_bytes()):08x}"


def translate(
    language: Language, make: Callable[..., Message], /, *key: Any, **values: Any
) -> Markup:
    """`t`, `tn` or `tc` for a template, where a value may be markup, such as a link."""
    markup = {name: value for name, value in values.items() if isinstance(value, Markup)}
    slots = {name: SLOT.format(name) for name in markup}
    text = escape(make(*key, **values | slots).render(language))
    for name, value in markup.items():
        text = text.replace(slots[name], value)
    return text


@cache
def environment(language: Language) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: value.render(language) if isinstance(value, Message) else value,
    )
    in_language = partial(render, language=language)
    templates.policies["json.dumps_kwargs"] = {"default": in_language}
    templates.filters["text"] = in_language
    own_name = tc("this language's own name", "English")
    templates.globals.update(
        {make.__name__: partial(translate, language, make) for make in (words.t, words.tn, tc)},
        listed=words.listed,
        card_name=card_name,
        language=language.code,
        languages={
            code: own_name.render(words.language_for(code)) for code in words.language_codes()
        },
        sprites={name: sprite_address(name) for name in ("cards", "icons")},
    )
    return templates


def render_page(template: str, language: Language, /, **context: Any) -> str:
    return environment(language).get_template(template).render(context)
