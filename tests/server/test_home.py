"""The first page and the history, as the server renders them."""

import random
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest

from rummy5000 import Rules
from rummy5000.engine.deal import full_deck
from rummy5000.server.game_list import DAY, ago
from support.players import Player
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.001) as server:
        yield server


@pytest.fixture
def me(server):
    with Player(server) as player:
        yield player


@pytest.fixture
def friend(server):
    with Player(server) as player:
        yield player


def tables_on(page):
    return list(dict.fromkeys(re.findall(r'href="/t/(\w+)"', page.text)))


def test_every_link_on_the_first_page_leads_somewhere(me):
    links = set(re.findall(r'(?:href|src)="(/[^"#]*)', me.get("/").text))
    assert {"/learn", "/scorepad", "/new", "/join"} <= links
    statuses = {link: me.get(link, follow_redirects=True).status_code for link in links}
    assert statuses == dict.fromkeys(links, 200)


def test_the_latest_games_come_first_and_the_history_holds_the_rest(me, friend):
    made = [me.post("/friends").headers["location"].removeprefix("/t/") for _ in range(22)][::-1]
    assert tables_on(me.get("/")) == made[:3]
    assert "19 more" in me.get("/").text
    assert tables_on(me.get("/history")) == made[:20]
    assert tables_on(me.get("/history?page=2")) == made[20:]
    assert tables_on(me.get("/history?page=99")) == made[20:]
    assert tables_on(friend.get("/history")) == []


def test_a_finished_game_leaves_the_first_page_for_the_history(me):
    end = me.open("/new", bot="beginner", target="100").play_on(random.Random(1))
    assert tables_on(me.get("/")) == []
    winner = ["You", "Max"][end["end"]["winner"]]
    assert f"{winner} won with {max(end['sheet']['totals']):,}" in me.get("/history").text


def test_only_a_table_that_is_yours_alone_can_be_deleted(me, friend):
    table = me.open("/friends").table
    friend.post(f"/t/{table}/delete")
    friend.visit(table).do("join", name="<b>Zoë</b>")
    assert "With &lt;b&gt;Zoë&lt;/b&gt;" in me.get("/").text
    for player in (me, friend):
        assert player.post(f"/t/{table}/delete").status_code == 409
    assert tables_on(me.get("/")) == [table]

    friend.do("leave")
    assert me.post(f"/t/{table}/delete").status_code == 303
    assert me.get(f"/t/{table}").status_code == 404


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(-5, "just now"), (59, "just now"), (60, "1 minute ago"), (15 * DAY, "2 weeks ago")],
)
def test_how_long_ago(seconds, words):
    assert ago(seconds) == words


def test_the_served_deck_is_the_drawn_one_and_lacks_no_card(me):
    sprite = me.get("/static/img/cards.svg").text
    art = runpy.run_path(str(Path(__file__).parents[2] / "art/deck.py"))
    assert sprite == art["sprite"](), "Run python art/deck.py."
    shapes = list(ElementTree.fromstring(sprite).iter())
    used = {shape.get("href")[1:] for shape in shapes if shape.get("href")}
    cards = [*full_deck(Rules(jokers=1), 2), "back", "wild"]
    faces = {f"{size}-{card}" for size in ("card", "small") for card in cards}
    assert used | faces <= {shape.get("id") for shape in shapes}


def test_a_host_whose_seat_was_reclaimed_no_longer_has_the_table(server, me, friend):
    table = me.open("/friends").table
    friend.visit(table).do("join", name="Zoë")
    me.hang_up()
    friend.until(lambda state: state["seats"][0]["away"])
    with Player(server) as new_phone:
        new_phone.visit(table).do("request_seat", seat=0, name="Host")
        (request,) = friend.until(lambda state: state["requests"])["requests"]
        friend.do("vote", request=request["id"], yes=True)
        new_phone.until(lambda state: state["you"]["seat"] == 0)

        assert me.post(f"/t/{table}/delete").status_code == 303
        assert tables_on(me.get("/history")) == []
        assert tables_on(new_phone.get("/history")) == [table]
