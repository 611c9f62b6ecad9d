"""One table, at which one phone reads Spanish and another English."""

import pytest
from playwright.sync_api import expect

from family import ANN, DECK, Person, home_url
from support.servers import running_server


@pytest.fixture
def server():
    with running_server(decks=[DECK]) as server:
        yield server


def test_each_phone_reads_its_own_language_and_can_change_it(server, new_page, check_page):
    ann, luz = Person(new_page(), ANN), Person(new_page(locale="es-MX"))
    luz.page.goto(ann.open_lobby(home_url(server)))
    luz.sees("Mesa de Ann")
    luz.field("Tu nombre").fill("ann")
    luz.press("Unirme")
    expect(luz.page.get_by_role("alert")).to_contain_text("Aquí ya hay alguien")
    luz.field("Tu nombre").fill("Luz")
    luz.press("Unirme")
    check_page(luz.page)
    ann.sees("Deal when everyone is here.")
    ann.press("Add a bot", "Deal")

    expect(luz.page.get_by_role("button", name="reina de diamantes")).to_be_visible()
    luz.sees("Turno de Ann")
    ann.draw()
    ann.meld("3H 4H 5H 6H 7H")
    check_page(luz.page)
    ann.discard("KC")
    ann.sees("You went out.")
    luz.sees("Ann cerró.")
    luz.sees("5.000")
    ann.sees("5,000")
    check_page(luz.page)

    luz.press("Mesa", "Menú")
    luz.field("Idioma").select_option(label="English")
    luz.sees("Ann went out.")
    luz.page.goto(home_url(server))
    luz.sees("Play now")
    luz.field("Language").select_option(label="Español")
    luz.sees("Jugar ahora")
    expect(luz.page.locator("html")).to_have_attribute("lang", "es")
    ann.sees("You went out.")
