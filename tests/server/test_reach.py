"""Who can reach the server, and the links that it gives them. Every address used is loopback."""

import html
import re
import socket

import httpx
import pytest

from rummy5000.server.process import running
from rummy5000.server.process.network import likeliest_address
from support.probes import browser, probed_server
from support.servers import wait_until

PUBLIC = "https://cards.example"


def private_link(client, address="/device"):
    return html.unescape(
        re.search(r'id="private-link" value="(.+?)"', client.post(address).text)[1]
    )


def test_the_home_network_opens_with_no_restart():
    with probed_server() as server, browser(server) as client:
        home = f"http://127.0.0.2:{server.port}"
        assert client.get("/network").json() == {"can_open": True, "base": server.url}
        with pytest.raises(httpx.ConnectError):
            client.get(f"{home}/healthz")

        for _ in range(2):
            assert client.post("/network/open").json() == {"can_open": False, "base": home}
        assert client.get(f"{home}/healthz").status_code == 200
        assert client.post(f"{home}/network/open").status_code == 403
        assert private_link(client).startswith(f"{home}/device/")


def test_the_home_network_takes_another_port_if_ours_is_busy_there():
    with (
        probed_server() as server,
        socket.create_server(("127.0.0.2", server.port)),
        browser(server) as client,
    ):
        base = client.post("/network/open").json()["base"]
        assert base != f"http://127.0.0.2:{server.port}"
        assert client.get(f"{base}/healthz").status_code == 200


def test_a_server_on_every_ipv6_address_still_opens_to_ipv4_phones(monkeypatch):
    listen_on = running.listen_on

    def on_loopback(host, port):
        return listen_on(host.replace("::", "127.0.0.1"), port)

    monkeypatch.setattr(running, "listen_on", on_loopback)
    with probed_server(host="::", lan=True) as server:
        home = wait_until(lambda: server.host.network.url)
        with browser(server) as client:
            assert client.get(f"{home}/healthz").status_code == 200


def test_a_computer_with_no_network_is_told_so(monkeypatch):
    monkeypatch.setattr("rummy5000.server.process.network.find_address", lambda: None)
    with probed_server(lan_address=None) as server, browser(server) as client:
        refused = client.post("/network/open")
        assert refused.status_code == 409
        assert "not on a home network" in refused.json()["detail"]
        assert client.get("/network").json()["can_open"]


def test_nobody_behind_an_undeclared_proxy_sits_at_the_computer():
    with probed_server() as server:
        for headers in ({"x_forwarded_for": "127.0.0.1"}, {"via": "1.1 x"}, {"host": "pi.local"}):
            with browser(server, **headers) as client:
                assert not client.get("/network").json()["can_open"]
                assert client.post("/network/open").status_code == 403
                client.post("/device?open")
        assert server.host.network.url is None


def test_the_address_for_phones_is_the_home_adapter():
    adapters = [
        ("lo", "127.0.0.1"),
        ("eth1", "169.254.3.3"),
        ("eth2", "93.184.216.34"),
        ("docker0", "172.17.0.1"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("wlan0", "10.0.0.8"),
        ("en0", "192.168.1.20"),
    ]
    assert likeliest_address(adapters) == "192.168.1.20"
    assert likeliest_address(adapters[:-1]) == "10.0.0.8"
    assert likeliest_address(adapters[:3]) is None


def test_behind_a_tls_proxy():
    with probed_server(public_url=PUBLIC) as server:
        forwarded = {"host": "cards.example", "x_forwarded_for": "127.0.0.1, 192.0.2.9"}
        with browser(server, **forwarded) as client:
            me = client.get("/probe/me")
            assert me.json()["client"] == "192.0.2.9"
            assert re.fullmatch(r"__Host-rummy5000=.*HttpOnly.*Secure", me.headers["set-cookie"])
            assert "wss://cards.example" in me.headers["content-security-policy"]
            assert "strict-transport-security" in me.headers
            cookie = me.headers["set-cookie"].partition(";")[0]
            assert client.get("/probe/me", headers={"Cookie": cookie}).json() == me.json()
            assert private_link(client).startswith(f"{PUBLIC}/device/")
            assert client.post("/probe/upload", headers={"Origin": PUBLIC}).status_code == 200
            plain = {"Origin": "http://cards.example"}
            assert client.post("/probe/upload", headers=plain).status_code == 403
            assert client.get("/device/").headers["location"] == f"{PUBLIC}/device"

        # A proxy that adds no header at all looks exactly like a browser on this computer.
        with browser(server) as client:
            assert client.get("/network").json() == {"can_open": False, "base": PUBLIC}
            assert client.post("/network/open").status_code == 403


def test_only_a_listed_proxy_is_believed():
    with (
        probed_server(public_url=PUBLIC, proxies=("127.0.0.9",)) as server,
        browser(server, x_forwarded_for="192.0.2.9") as client,
    ):
        assert client.get("/probe/me").json()["client"] == "127.0.0.1"


@pytest.mark.parametrize(("proxy", "client"), [("127.0.0.1", "192.0.2.9"), ("::1", "127.0.0.1")])
def test_a_named_header_replaces_the_usual_one_from_a_listed_proxy_alone(proxy, client):
    with (
        probed_server(public_url=PUBLIC, proxies=(proxy,), client_header="X-Visitor") as server,
        browser(server, x_forwarded_for="192.0.2.1", x_visitor="192.0.2.9") as visitor,
    ):
        assert visitor.get("/doctor").json()["client"] == client


def test_the_visitor_is_the_last_address_that_is_not_a_proxys():
    chains = {
        "": "127.0.0.1",
        "192.0.2.1, 192.0.2.9": "192.0.2.9",
        "10.0.0.1,192.0.2.9:4711 , 10.0.0.7:80": "192.0.2.9",
        "[2001:db8::9]:4711": "2001:db8::9",
        "[2001:db8::9]": "2001:db8::9",
        "2001:db8::9": "2001:db8::9",
        "192.0.2.1, unknown": "unknown",
        "10.0.0.1, 10.0.0.2": "10.0.0.1",
    }
    with probed_server(public_url=PUBLIC, proxies=("127.0.0.1", "10.0.0.0/8")) as server:
        for chain, client in chains.items():
            with browser(server, x_forwarded_for=chain) as visitor:
                assert visitor.get("/doctor").json()["client"] == client


def test_a_private_link_carries_a_visitor_to_one_more_device():
    with (
        probed_server() as server,
        browser(server) as laptop,
        browser(server) as phone,
        browser(server) as preview,
    ):
        me = laptop.get("/probe/me").json()["id"]
        link = private_link(laptop, "/device?next=/t/abc")
        path, token = link.split("#")
        assert token not in path
        asking, agreeing = {"token": token}, {"token": token, "yes": "true"}
        assert "already you" in laptop.post(path, data=asking).text
        assert "Use this device" in preview.post(path, data=asking).text
        assert preview.get("/probe/me").json()["id"] != me

        assert phone.post(path, data=agreeing).headers["location"] == "/t/abc"
        assert phone.get("/probe/me").json()["id"] == laptop.get("/probe/me").json()["id"] == me
        assert phone.cookies["rummy5000"] != laptop.cookies["rummy5000"]
        assert {preview.post(path, data=form).status_code for form in (asking, agreeing)} == {404}

        for elsewhere in ("//elsewhere.example", "https://elsewhere.example", "/%5Celsewhere"):
            form = agreeing | {"token": private_link(laptop).partition("#")[2]}
            sent = phone.post(f"/device/link?next={elsewhere}", data=form)
            assert sent.headers["location"] == "/"
