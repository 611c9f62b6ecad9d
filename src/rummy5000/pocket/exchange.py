"""A page's requests and their answers, as HTTP would carry them; and its open lines."""

import asyncio
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, get_origin
from urllib.parse import parse_qsl

from pydantic import BaseModel
from pydantic_core import to_json

from rummy5000.web.downloads import attachment
from rummy5000.web.templates import render_page
from rummy5000.words import ExplainedError, Language, Text, render, t

Form = TypeVar("Form", bound=BaseModel)

# People's text is escaped, so this finds only the templates' own addresses.
ADDRESS = re.compile(r' (href|src|action|data-cards|data-icons)="/')


class Refused(ExplainedError):
    def __init__(self, status: int, reason: Text) -> None:
        super().__init__(reason)
        self.status = status


def pocket_page(template: str, language: Language, root: str, /, **context: Any) -> str:
    """With its addresses under `root`."""
    page = render_page(template, language, pocket=True, **context)
    return ADDRESS.sub(lambda found: f' {found[1]}="{root}/', page)


@dataclass(frozen=True)
class Response:
    status: int
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""


def download(content: str | bytes, filename: str, media_type: str) -> Response:
    body = content.encode(errors="replace") if isinstance(content, str) else content
    return Response(200, {"Content-Type": media_type, **attachment(filename)}, body)


@dataclass(frozen=True)
class Request:
    """`root` is the whole address that the pages stand under, and `path` the rest."""

    method: str
    root: str
    path: str
    query: str
    language: Language
    wants_page: bool = False
    form: Sequence[tuple[str, str]] = ()
    body: bytes = b""
    """Of a form, its file."""

    def asked(self, name: str) -> str | None:
        """A value from the form or the query."""
        return dict([*parse_qsl(self.query), *self.form]).get(name)

    def read_form(self, model: type[Form]) -> Form:
        """A blank field has its default, and a list takes each field of its name."""
        fields: dict[str, Any] = {name: value for name, value in self.form if value}
        for name, declared in model.model_fields.items():
            if get_origin(declared.annotation) is list:
                fields[name] = [value for key, value in self.form if key == name]
        return model.model_validate(fields)

    def number(self, name: str) -> int | None:
        value = self.asked(name)
        try:
            return int(value) if value else None
        except ValueError:
            raise Refused(400, t("Cannot use the value of {field}.", field=name)) from None

    def page(self, template: str, status: int = 200, /, **context: Any) -> Response:
        page = pocket_page(template, self.language, self.root, **context)
        headers = {"Content-Type": "text/html; charset=utf-8"}
        return Response(status, headers, page.encode(errors="replace"))

    def json(self, data: object, status: int = 200) -> Response:
        body = to_json(data, fallback=partial(render, language=self.language))
        return Response(status, {"Content-Type": "application/json"}, body)

    def redirect(self, path: str) -> Response:
        return Response(303, {"Location": self.root + path})


@dataclass(frozen=True)
class Line:
    """Stands in for a WebSocket or an event stream. Sending a number closes it with that code."""

    send: Callable[[str | int], None]
    heard: asyncio.Queue[str] = field(default_factory=asyncio.Queue)

    def is_clear(self) -> bool:
        return True

    def send_texts(self, texts: list[str]) -> None:
        for text in texts:
            self.send(text)
