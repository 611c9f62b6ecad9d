"""The first page and the history, as the server renders them."""

import random
import re
import runpy
import zlib
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rummy5000 import Rules
from rummy5000.app.history import routes as home
from rummy5000.app.history.listing import DAY, ago
from rummy5000.engine.deal import full_deck
from support.evenings import evening_on
from support.players import Player
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.001) as server:
        yield server


def tables_on(page):
    return list(dict.fromkeys(re.findall(r'href="/t/(\w+)"', page.text)))


def test_every_link_on_the_first_page_leads_somewhere(ann):
    links = set(re.findall(r'(?:href|src)="(/[^"#]*)', ann.get("/").text))
    assert {"/learn", "/scorepad", "/new", "/join"} <= links
    statuses = {link: ann.get(link, follow_redirects=True).status_code for link in links}
    assert statuses == dict.fromkeys(links, 200)


def test_the_latest_games_come_first_and_the_history_holds_the_rest(ann, other):
    made = [ann.post("/friends").headers["location"].removeprefix("/t/") for _ in range(22)][::-1]
    assert tables_on(ann.get("/")) == made[:3]
    assert "19 more" in ann.get("/").text
    assert tables_on(ann.get("/history")) == made[:20]
    assert tables_on(ann.get("/history?page=2")) == made[20:]
    assert tables_on(ann.get("/history?page=99")) == made[20:]
    assert tables_on(other.get("/history")) == []


def test_a_finished_game_leaves_the_first_page_for_the_history(ann):
    end = ann.open("/new", bot="beginner", target="100").play_on(random.Random(1))
    assert tables_on(ann.get("/")) == []
    winner = ["You", "Max"][end["end"]["winner"]]
    assert f"{winner} won with {max(end['sheet']['totals']):,}" in ann.get("/history").text


def test_only_a_table_that_is_yours_alone_can_be_deleted(ann, other):
    table = ann.open("/friends").table
    other.post(f"/t/{table}/delete")
    other.visit(table).do("join", name="<b>Zoë</b>")
    assert "With &lt;b&gt;Zoë&lt;/b&gt;" in ann.get("/").text
    for player in (ann, other):
        assert player.post(f"/t/{table}/delete").status_code == 409
    assert tables_on(ann.get("/")) == [table]

    other.do("leave")
    assert ann.post(f"/t/{table}/delete").status_code == 303
    assert ann.get(f"/t/{table}").status_code == 404


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(-5, "just now"), (59, "just now"), (60, "1 minute ago"), (15 * DAY, "2 weeks ago")],
)
def test_how_long_ago(seconds, words):
    assert str(ago(seconds)) == words


def test_the_served_deck_is_the_drawn_one_and_lacks_no_card(ann):
    sprite = ann.get("/static/img/cards.svg").text
    art = runpy.run_path(str(Path(__file__).parents[2] / "art/deck.py"))
    assert sprite == art["sprite"](), "Run python art/deck.py."
    shapes = list(ElementTree.fromstring(sprite).iter())
    used = {shape.get("href")[1:] for shape in shapes if shape.get("href")}
    cards = [*full_deck(Rules(jokers=1), 2), "back", "wild"]
    faces = {f"{size}-{card}" for size in ("card", "small") for card in cards}
    faces |= {f"bare-{card}" for card in cards[:-2]}
    assert used | faces <= {shape.get("id") for shape in shapes}


def test_a_host_whose_seat_was_reclaimed_no_longer_has_the_table(server, ann, other):
    table = ann.open("/friends").table
    other.visit(table).do("join", name="Zoë")
    ann.hang_up()
    other.until(lambda state: state["seats"][0]["away"])
    with Player(server) as new_phone:
        new_phone.visit(table).do("request_seat", seat=0, name="Host")
        (request,) = other.until(lambda state: state["requests"])["requests"]
        other.do("vote", request=request["id"], yes=True)
        new_phone.until(lambda state: state["you"]["seat"] == 0)

        assert ann.post(f"/t/{table}/delete").status_code == 303
        assert tables_on(ann.get("/history")) == []
        assert tables_on(new_phone.get("/history")) == [table]


@pytest.mark.parametrize("sprite", ["cards", "icons"])
def test_a_kept_sprite_is_not_mistaken_for_a_redrawn_one(ann, sprite):
    (address,) = set(re.findall(rf'"(/static/img/{sprite}\.svg[^"#]*)', ann.get("/").text))
    assert address.endswith(f"?v={zlib.crc32(ann.get(address).content):08x}")


def test_the_list_of_tables_comes_whole_or_in_pages(ann):
    for _ in range(5):
        ann.post("/friends")
    whole, pages, address = ann.get("/api/tables").json(), [], "/api/tables?limit=2"
    while address:
        page = ann.get(address).json()
        pages.append(page["tables"])
        address = page["next"]
    assert [len(page) for page in pages] == [2, 2, 1]
    assert whole == {"tables": [table for page in pages for table in page]}
    assert ann.get("/api/tables?limit=0").status_code == 400


def test_a_table_that_the_visitor_has_left_does_not_end_the_pages():
    with running_server(pace=0.001) as server, evening_on(server, server) as evening:
        host, guest = evening.players
        older = guest.post("/friends").headers["location"].removeprefix("/t/")
        evening.play_to("result")
        host.do("remove", seat=1, name="Bob")
        first = guest.get("/api/tables?limit=1").json()
        assert first["tables"] == []
        assert [table["id"] for table in guest.get(first["next"]).json()["tables"]] == [older]


def test_a_page_of_history_goes_on_from_unfinished_games_to_finished_ones(ann, monkeypatch):
    monkeypatch.setattr(home, "GAMES_ON_A_PAGE", 2)
    lobbies, finished = [], []
    for _ in range(3):
        lobbies.insert(0, ann.open("/friends").table)
        ann.open("/play").do("request_finish")
        ann.phase("over")
        finished.insert(0, ann.table)
    pages = [tables_on(ann.get(f"/history?page={page}")) for page in (1, 2, 3)]
    assert pages == [lobbies[:2], [lobbies[2], finished[0]], finished[1:]]
