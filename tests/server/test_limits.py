import contextlib

import pytest
from starlette.requests import HTTPConnection
from websockets.exceptions import InvalidStatus

from rummy5000.server.requests import limits
from rummy5000.server.requests.limits import Limiter, client_of
from rummy5000.server.settings import Limits, Rate
from support.probes import browser, probe_socket, probed_server
from support.servers import wait_until


def connection_from(host):
    return HTTPConnection({"type": "http", "client": (host, 1)})


def test_an_allowance_refills_with_time_up_to_its_burst():
    now = 0
    limiter = Limiter(Limits(uploads=Rate(burst=2, per_minute=6)), clock=lambda: now)
    assert [limiter.allows("uploads", "ann") for _ in range(3)] == [True, True, False]
    assert limiter.allows("uploads", "bob")
    now = 10
    assert [limiter.allows("uploads", "ann") for _ in range(2)] == [True, False]
    now = 10_000
    assert [limiter.allows("uploads", "ann") for _ in range(3)] == [True, True, False]


def test_a_refund_makes_a_right_answer_free():
    limiter = Limiter(Limits(uploads=Rate(burst=1, per_minute=1)), clock=lambda: 0)
    for _ in range(5):
        limiter.spend("uploads", "127.0.0.1")
        limiter.refund("uploads", "127.0.0.1")
    assert [limiter.allows("uploads", "127.0.0.1") for _ in range(2)] == [True, False]


def test_only_so_many_clients_are_remembered(monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED_CLIENTS", 2)
    limiter = Limiter(Limits(uploads=Rate(burst=1, per_minute=1)), clock=lambda: 0)
    assert [limiter.allows("uploads", client) for client in "abcca"] == [
        True,
        True,
        True,
        False,
        True,
    ]


def test_an_ipv6_household_is_one_client():
    hosts = ("2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.7")
    clients = [client_of(connection_from(host)) for host in hosts]
    assert clients == ["2001:db8::/64", "2001:db8::/64", "2001:db8:0:1::/64", "192.0.2.7"]


def test_too_many_requests_are_refused_and_a_forged_address_does_not_help():
    scarce = Limits(requests=Rate(burst=2, per_minute=0.001))
    with probed_server(limits=scarce) as server, browser(server) as client:
        *allowed, refused = (
            client.get("/probe/me", headers={"X-Forwarded-For": f"192.0.2.{n}"}) for n in range(3)
        )
        assert client.get("/static/shared/styles/base.css").status_code == 200
    assert [response.status_code for response in allowed] == [200, 200]
    assert refused.status_code == 429
    assert f"Try again in {refused.headers['retry-after']} s." in refused.json()["detail"]


def test_sockets_are_limited_for_each_client_and_in_all():
    scarce = Limits(sockets_per_client=2, sockets=3)
    with (
        probed_server(limits=scarce, public_url="https://cards.example") as server,
        contextlib.ExitStack() as sockets,
    ):

        def open_from(address):
            headers = {"X-Forwarded-For": address}
            return sockets.enter_context(probe_socket(server, additional_headers=headers))

        first = open_from("192.0.2.1")
        open_from("192.0.2.1")
        with pytest.raises(InvalidStatus, match="429"):
            open_from("192.0.2.1")
        open_from("192.0.2.2")
        with pytest.raises(InvalidStatus, match="503"):
            open_from("192.0.2.3")

        first.close()
        wait_until(lambda: server.host.limits.sockets.count == 2)
        assert open_from("192.0.2.1").recv()
