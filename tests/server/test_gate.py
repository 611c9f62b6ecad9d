import json
import logging

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from rummy5000.app.exchange import download
from rummy5000.server.process.logs import JsonLines, PlainLines
from support.probes import browser, probe_socket, probed_server


@pytest.fixture(scope="module")
def server():
    with probed_server() as server:
        yield server


@pytest.fixture
def client(server):
    with browser(server) as client:
        yield client


def test_a_cookie_makes_pages_and_sockets_one_visitor(server, client):
    first = client.get("/probe/me")
    secret = client.cookies["rummy5000"]
    assert "HttpOnly; SameSite=Lax" in first.headers["set-cookie"]
    assert "Secure" not in first.headers["set-cookie"]
    assert secret not in first.text
    assert client.get("/probe/me").json() == first.json()
    with probe_socket(server, additional_headers={"Cookie": f"rummy5000={secret}"}) as socket:
        assert socket.recv() == first.json()["id"]
    with browser(server, cookie="rummy5000=guessable") as stranger:
        assert stranger.get("/probe/me").json()["id"] != first.json()["id"]
        assert len(stranger.cookies["rummy5000"]) == 64


@pytest.mark.parametrize(
    "path", ["/device", "/nowhere", "/static/shared/styles/base.css", "/probe/fault/x"]
)
def test_every_response_has_a_strict_policy(client, path):
    headers = client.get(path, headers={"Accept": "text/html"}).headers
    assert "default-src 'self'; script-src 'self'" in headers["content-security-policy"]
    assert "object-src 'none'; frame-src 'none'" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["cache-control"] == ("no-cache" if "static" in path else "no-store")


def test_pictures_are_kept_but_not_their_absence(client):
    assert "max-age" in client.get("/static/img/cards.svg").headers["cache-control"]
    assert client.get("/static/img/none.svg").headers["cache-control"] == "no-store"


def test_static_files_are_compressed_and_revalidated(client):
    first = client.get("/static/shared/widgets/card.js")
    assert first.headers["content-encoding"] == "gzip"
    assert first.headers["content-type"].startswith("text/javascript")
    assert "set-cookie" not in first.headers
    again = client.get(
        "/static/shared/widgets/card.js", headers={"If-None-Match": first.headers["etag"]}
    )
    assert again.status_code == 304


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_forms_and_sockets_from_another_origin_are_refused(server, client, origin):
    refused = client.post("/probe/upload", headers={"Origin": origin})
    assert refused.status_code == 403
    assert "set-cookie" not in refused.headers
    with pytest.raises(InvalidStatus, match="403"), probe_socket(server, origin=origin):
        pass


def test_our_own_pages_may_post(server, client):
    assert client.post("/probe/upload", headers={"Origin": server.url}).status_code == 200
    assert client.post("/probe/upload", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:5050", 200),
        ("[::1]:5050", 200),
        ("Grans-Laptop.local", 200),
        ("kitchen", 200),
        ("rebound.example:5050", 421),
        ("localhost.rebound.example", 421),
        ("localhost; script-src *", 400),
    ],
)
def test_only_names_that_strangers_cannot_own_are_answered(client, host, status):
    assert client.get("/healthz", headers={"Host": host}).status_code == status


def test_a_body_past_the_limit_is_refused_whether_or_not_it_is_declared(server, client):
    limit = server.host.settings.limits.body_bytes
    assert client.post("/probe/upload", content=bytes(limit)).json() == {"bytes": limit}
    for content in (bytes(limit + 1), iter([bytes(limit), b"x"])):
        refused = client.post("/probe/upload", content=content)
        assert refused.status_code == 413
        assert "The limit is 5 MB" in refused.json()["detail"]


def test_a_message_past_the_limit_closes_its_socket_with_the_reason(server):
    with probe_socket(server) as socket:
        socket.recv()
        socket.send("x" * (server.host.settings.limits.message_bytes + 1))
        with pytest.raises(ConnectionClosedError, match="exceeds limit"):
            socket.recv()


def test_errors_are_pages_for_browsers_and_json_for_scripts(client):
    page = client.get("/nowhere", headers={"Accept": "text/html"})
    assert (page.status_code, "<h1>Nothing here</h1>" in page.text) == (404, True)
    assert "whole link" in client.get("/nowhere").json()["detail"]
    unreadable = client.get("/history?page=many")
    assert unreadable.status_code == 400
    assert unreadable.json()["detail"].startswith("Cannot read page")


def test_a_fault_is_logged_by_its_place_and_never_by_what_it_held(client, caplog):
    caplog.set_level(logging.INFO, "rummy5000")
    response = client.get("/probe/fault/ace-of-spades")
    records = [record for record in caplog.records if record.name.startswith("rummy5000")]
    fault, request = (json.loads(JsonLines().format(record)) for record in records)

    assert response.status_code == request["status"] == 500
    assert fault["route"] == request["route"] == "/probe/fault/{text}"
    assert fault["error"] == "ValueError"
    assert fault["stack"][-1].endswith(" fault")
    written = [kind().format(record) for record in records for kind in (JsonLines, PlainLines)]
    assert "spades" not in response.text + "".join(written)


def test_a_download_may_be_named_anything():
    header = download("", 'Zoë "🃏"\r\nSet-Cookie: x/y.csv', "text/csv").headers
    assert header["Content-Disposition"] == (
        'attachment; filename="Zo_ _____Set-Cookie_ x_y.csv"; '
        "filename*=UTF-8''Zo%C3%AB%20_%F0%9F%83%8F___Set-Cookie_%20x_y.csv"
    )
