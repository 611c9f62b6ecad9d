"""Two servers that share nothing but a PostgreSQL database."""

import contextlib
import json
import re
import ssl
from collections import Counter
from pathlib import Path

import httpx
import psycopg
import pytest
from websockets.sync.client import connect

from rummy5000.ports.logs import new_id
from rummy5000.table.model import events
from support.evenings import evening_on, my_turn, stored_events
from support.players import Player
from support.postgres import shared_postgres
from support.proxies import free_ports, make_certificate, proxy
from support.servers import PATIENCE, running_server
from support.tabletop import DECK

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def database():
    return shared_postgres().new_database()


@contextlib.contextmanager
def two_servers(database, pace):
    options = {"database": database, "pace": pace, "decks": [DECK]}
    with running_server(**options) as one, running_server(**options) as two:
        yield one, two


@pytest.fixture(scope="module")
def servers(database):
    with two_servers(database, pace=0.002) as both:
        yield both


@pytest.fixture(scope="module")
def unhurried_servers(database):
    """No window closes by itself while a slow machine is getting round to its call."""
    with two_servers(database, pace=100) as both:
        yield both


def test_people_on_two_servers_finish_one_game(servers, database):
    with evening_on(*servers, bot="medium", target=300) as evening:
        evening.play_to("over")
        ann, bob = evening.players
        assert ann.state["sheet"] == bob.state["sheet"]
        assert ann.state["end"]["winner"] == bob.state["end"]["winner"] is not None
        download = f"/t/{evening.table}/game.rummy"
        assert ann.get(download).text == bob.get(download).raise_for_status().text
    assert evening.saved(database) == evening.acknowledged != []


def news_of_a_round(database, *servers):
    """All that is sent on a table's channel, from the first turn of a round to the next's."""
    with (
        psycopg.connect(database, autocommit=True) as listener,
        evening_on(*servers, target=100_000) as evening,
    ):
        evening.play_until(my_turn)
        listener.execute(f'LISTEN "{evening.table}"')
        evening.play_to("result")
        evening.play_until(my_turn)
        return [json.loads(notice.payload)[1] for notice in listener.notifies(timeout=0.2)]


def test_the_news_between_servers_carries_moves_but_never_a_deck(servers, database):
    sent = [news[1] for news in news_of_a_round(database, *servers) if isinstance(news, list)]
    assert {event["type"] for entry in sent for event in entry["events"]} == {"played"}


def test_no_news_is_sent_of_a_table_whose_seats_are_all_on_one_server(servers, database):
    one, _ = servers
    assert news_of_a_round(database, one, one) == []


def test_bot_turns_windows_and_timers_fire_once_though_both_servers_keep_them(servers, database):
    with evening_on(*servers, bot="medium", calls="sharp") as evening:
        ann, bob = evening.players
        ann.do("configure", turn_seconds=15)
        assert ann.phase("result")["sheet"] == bob.phase("result")["sheet"]

    log = stored_events(database, evening.table)
    kinds = Counter(type(event) for event in log)
    moves = [(e.seat, e.moves[0].split()[0]) for e in log if isinstance(e, events.Played)]
    people = {player.state["you"]["seat"] for player in evening.players}
    turns = [seat for seat, kind in moves if kind in ("draw", "take", "pass") and seat in people]
    discards = [kind for _, kind in moves].count("discard")
    assert kinds[events.Dealt] == 1
    assert kinds[events.TimedOut] == len(turns) > 0
    ended_on_a_discard = isinstance(log[-1], events.Played) and moves[-1][1] == "discard"
    assert kinds[events.WindowClosed] == discards - ended_on_a_discard


def test_one_move_sent_to_both_servers_is_made_once(unhurried_servers, database):
    one, two = unhurried_servers
    with evening_on(one, two, two) as evening, Player(one) as other_tab:
        mover = evening.play_until(my_turn)
        other_tab.server = two if mover.server is one else one
        other_tab.http.cookies = mover.http.cookies
        other_tab.visit(evening.table).until(my_turn)

        def send_both(ids, move):
            tabs, at = (mover, other_tab), mover.state["at"]
            for tab, command_id in zip(tabs, ids, strict=True):
                tab.post_command("move", id=command_id, at=at, moves=[move])
            replies = [tab.reply_to(name) for tab, name in zip(tabs, ids, strict=True)]
            return sorted(reply.get("code", "ok") for reply in replies)

        assert send_both(["resent", "resent"], "draw") == ["ok", "ok"]
        discard = next(move for move in mover.state["legal"] if move.startswith("discard"))
        assert send_both(["tap", "second tap"], discard) == ["ok", "stale"]
    assert [move for _, move in evening.saved(database)] == ["draw", discard]


def test_two_calls_at_once_on_two_servers_have_one_winner(unhurried_servers):
    one, two = unhurried_servers
    with evening_on(one, one, two) as evening:
        ann, *callers = evening.players
        ann.play("draw", "meld 4H 5H 6H", "discard 7H")
        windows = [caller.phase("call")["at"] for caller in callers]
        sent = [c.post_command("call", window=at) for c, at in zip(callers, windows, strict=True)]
        replies = [caller.reply_to(call) for caller, call in zip(callers, sent, strict=True)]

    assert sorted(reply.get("code", "ok") for reply in replies) == ["ok", "too_late"]
    bob_won = replies[0]["type"] == "ok"
    assert replies[bob_won]["reason"].startswith("Bob" if bob_won else "Cyd")


def test_presence_and_reactions_cross_between_servers(servers):
    with evening_on(*servers, bot="medium") as evening:
        ann, bob = evening.players
        bob.do("react", emoji="🎉")
        assert ann.wait_for("reaction") == {"type": "reaction", "seat": 2, "emoji": "🎉"}
        bob.hang_up()
        ann.until(lambda state: state["seats"][2]["away"])
        bob.visit()
        ann.until(lambda state: not state["seats"][2]["away"])


def test_a_scorepad_kept_on_one_server_is_followed_on_the_other(servers):
    one, two = servers
    with Player(one) as scorer, Player(two) as follower:
        pad = scorer.http.post(f"{one.url}/scorepad", json={"names": ["Ann", "Bob"]}).json()["link"]
        shared = scorer.get(f"{pad}/share").json()["link"].removeprefix(one.url)
        with connect(f"ws://127.0.0.1:{two.port}{shared}/ws", proxy=None) as news:
            before = json.loads(news.recv(PATIENCE))["version"]
            change = {"type": "rename", "id": "c1", "names": ["Ann", "Robert"]}
            scorer.http.post(f"{one.url}{pad}/changes", json=change).raise_for_status()
            # Sooner than the heartbeat, which would bring it anyway.
            assert json.loads(news.recv(12))["version"] == before + 1
        assert "Robert" in follower.get(f"{shared}/state").text


def test_the_proxys_recipe_sends_all_of_a_tables_seats_to_one_server(servers, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text(encoding="utf-8")
    recipe = re.search(r"request_header X-Table.*?\n}", manual, re.DOTALL)[0]
    for number, server in enumerate(servers, 1):
        recipe = recipe.replace(f"10.0.0.{number}:5050", f"127.0.0.1:{server.port}")
    assert "10.0.0." not in recipe
    recipe = recipe.replace("lb_policy", "header_down Served-By {upstream_hostport}\nlb_policy")
    trust = ssl.create_default_context(cafile=make_certificate(tmp_path))
    (port,) = free_ports(1)

    def server_of(table):
        paths = [f"/t/{table}{rest}" for rest in ("", "/ws", "/ws?legal=1", "/ws?lang=es")]
        answers = [client.get(f"https://127.0.0.1:{port}{path}") for path in paths]
        (server,) = {answer.headers["served-by"] for answer in answers}
        return server

    with (
        proxy("caddy", tmp_path, port, recipe),
        httpx.Client(verify=trust, trust_env=False, timeout=PATIENCE) as client,
    ):
        assert len({server_of(new_id()) for _ in range(24)}) == 2
