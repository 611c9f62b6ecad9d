"""Which language a response is in, and what it says about that."""

import pytest

from rummy5000.server.requests.language import COOKIE
from support.servers import running_server

SPANISH = {"Accept-Language": "fr;q=0.9, es-MX;q=0.8, en;q=0.5"}


@pytest.fixture(scope="module")
def server():
    with running_server() as server:
        yield server


@pytest.mark.parametrize(
    ("path", "words"), [("/", "Jugar ahora"), ("/nowhere", "No hay nada en esta dirección")]
)
def test_a_response_says_that_it_follows_the_browser(ann, path, words):
    response = ann.get(path, headers=SPANISH)
    assert words in response.text
    assert response.headers["content-language"] == "es"
    assert {"Accept-Language", "Cookie"} <= set(response.headers["vary"].split(", "))
    assert COOKIE not in response.cookies


def test_a_file_that_is_the_same_for_everyone_does_not_vary(ann):
    response = ann.get("/static/shared/dom.js", headers=SPANISH)
    assert "Cookie" not in response.headers.get("vary", "")


def test_a_choice_beats_the_browser_and_each_page_renews_it(ann):
    assert "Play now" in ann.get("/?lang=en", headers=SPANISH).text
    again = ann.get("/", headers=SPANISH)
    assert "Play now" in again.text
    assert again.cookies[COOKIE] == "en"


def test_a_form_that_cannot_be_read_names_its_field(ann):
    refusal = ann.get("/history?page=first", headers=SPANISH)
    assert refusal.json() == {"detail": "No se puede usar el valor de page."}


def test_each_language_has_a_manifest(ann):
    assert "/static/manifest-es.webmanifest" in ann.get("/", headers=SPANISH).text
    assert "comodines" in ann.get("/static/manifest-es.webmanifest").json()["description"]
    assert "wild cards" in ann.get("/static/manifest.webmanifest").json()["description"]
