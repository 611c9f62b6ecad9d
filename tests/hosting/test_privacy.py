"""What is one visitor's stays out of another's reach, and out of the logs."""

import json
import random
import re
from types import SimpleNamespace

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from rummy5000.app.routes import ROUTES
from support.evenings import evening_on
from support.players import Player
from support.postgres import execute, free_port, shared_postgres
from support.servers import PATIENCE, running_server, server_process

NAME = "Quenby"
# An invite link lets whoever has it watch, or say no. It opens nothing else.
OPEN_TO_THE_INVITED = {
    "/t/{table_id}",
    "/t/{table_id}/invite",
    "/t/{table_id}/ws",
    "/t/{table_id}/decline",
}
DELETE_TABLE = ("POST", "/t/{table_id}/delete")
BODIES = {
    "changes": {"type": "rename", "id": "c1", "names": ["Mine", "Now"]},
    "trial": {"kind": "totals", "scores": [5, 10]},
    "table": {"seat": 0},
}


def every_route():
    """(method, pattern) pairs, so that a route added later is tried as well."""
    return [(route.method, route.path) for route in ROUTES if route.needs != "backups"]


def keep_one_of_everything(owner):
    """Returns the values for the routes' parameters."""
    url = owner.server.url
    owner.open("/new", name=NAME, bot="medium", target=100)
    pad = owner.http.post(f"{url}/scorepad", json={"names": [NAME, "Bob"]}).json()["link"]
    owner.http.post(
        f"{url}{pad}/changes", json={"type": "add", "id": "r", "entry": BODIES["trial"]}
    )
    saved = owner.http.post(f"{url}/api/rules/sets", json={"name": f"{NAME}’s", "rules": {}})
    room = owner.post("/rooms", room=f"{NAME}’s", name=NAME).headers["location"]
    return {
        "room_id": room.rpartition("/")[2],
        "table_id": owner.table,
        "pad_id": pad.rpartition("/")[2],
        "key": owner.get(f"{pad}/share").json()["link"].rpartition("/")[2],
        "set_id": saved.json()["id"],
        "token": re.search(r"/device/link[^#]*#(\w+)", owner.post("/device").text)[1],
    }


def address(pattern, values):
    values = {"ending": "csv", **values}
    return re.sub(r"{(\w+)[^}]*}", lambda name: str(values.get(name[1], 1)), pattern)


def is_found(visitor, method, path):
    if method != "LINE":
        body = BODIES.get(path.rpartition("/")[2])
        response = visitor.http.request(method, visitor.server.url + path, json=body)
        assert response.status_code != 500, path
        # Deleting what is gone, or was never yours, only leads back to the list.
        led_back = response.headers.get("location") == "/history"
        return response.status_code != 404 and not led_back
    cookie = {"Cookie": f"rummy5000={visitor.http.cookies['rummy5000']}"}
    url = f"ws://127.0.0.1:{visitor.server.port}{path}"
    try:
        with connect(url, additional_headers=cookie, proxy=None) as line:
            return bool(line.recv(PATIENCE))
    except (InvalidStatus, ConnectionClosed):
        return False


@pytest.fixture(scope="module")
def site():
    with running_server(pace=0.001) as server, Player(server) as owner, Player(server) as stranger:
        values = keep_one_of_everything(owner)
        owner.play_on(random.Random(1))
        yield SimpleNamespace(server=server, owner=owner, stranger=stranger, values=values)


def test_a_stranger_is_shown_nothing_of_anothers_in_any_list(site):
    pages = [path for method, path in every_route() if method == "GET" and "{" not in path]
    assert [page for page in pages if NAME in site.stranger.get(page).text] == []
    own = {page for page in pages if NAME in site.owner.get(page).text}
    assert own >= {"/", "/history", "/scorepad", "/standings", "/api/tables", "/api/rules/sets"}


def test_a_stranger_who_knows_every_id_can_open_and_change_nothing(site):
    values = {**site.values, "key": site.values["pad_id"]}
    owned = [route for route in every_route() if re.search("{(table|pad|set)_id}", route[1])]
    assert [r for r in owned if is_found(site.stranger, r[0], address(r[1], values))] == []

    # The owner finds it all still there, which also shows that the addresses were right.
    owned = sorted(set(owned) - {DELETE_TABLE}, key=lambda route: route[0] == "DELETE")
    assert [r for r in owned if not is_found(site.owner, r[0], address(r[1], site.values))] == []


def test_an_invite_link_only_lets_a_stranger_watch(site):
    with evening_on(site.server, site.server, target=100_000) as evening:
        evening.play_to("result")
        found = {
            path
            for method, path in every_route()
            if "{table_id}" in path
            and is_found(site.stranger, method, address(path, {"table_id": evening.table}))
        }
        assert found == OPEN_TO_THE_INVITED
        assert evening.players[0].get(f"/t/{evening.table}").status_code == 200
        assert site.stranger.get("/api/tables").json() == {"tables": []}


@pytest.mark.full
def test_no_secret_reaches_the_log_or_the_metrics():
    plain, metrics_port = shared_postgres().new_database(), free_port()
    database = plain.replace("rummy@", "rummy:hunter2@")
    with (
        server_process(database=database, metrics_port=metrics_port, pace=0.01) as server,
        Player(server) as owner,
        evening_on(server, server, target=100_000) as evening,
    ):
        values = keep_one_of_everything(owner)
        for method, pattern in every_route():
            if method in ("GET", "LINE"):
                is_found(owner, method, address(pattern, values))
        owner.get(f"/no/such/page/{values['token']}")
        evening.play_to("result")
        ann = evening.players[0]
        ann.refused("move", at=ann.state["at"], moves=["meld AS KS QS"])

        # PostgreSQL quotes the row that it refuses, and here that is the next round's deck.
        execute(plain, "ALTER TABLE events ADD CHECK (body NOT LIKE '%shuffled%') NOT VALID")
        evening.play_until(lambda state: state["trouble"])
        metrics = httpx.get(f"http://127.0.0.1:{metrics_port}/metrics", trust_env=False).text
        cookies = [player.http.cookies["rummy5000"] for player in (owner, *evening.players)]
        server.stop()
        log = server.log()

    events = {json.loads(line)["event"] for line in log.splitlines()}
    assert events == {"ready", "request", "database fault", "stopped"}
    secrets = [*values.values(), *cookies, evening.table, ann.state["table"]["code"]]
    assert [word for word in (*secrets, NAME, "hunter2") if word in log + metrics] == []
    assert re.findall(r"\b(?:[2-9AJQK]|10)[SHDC♠♥♦♣]\b", log + metrics) == []
