"""`rummy5000 doctor`, behind real Caddy and nginx on loopback, set up well and badly."""

import re
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from rummy5000.cli.app import app
from rummy5000.cli.report import UserError
from support.proxies import free_ports, make_certificate, proxy
from support.servers import running_server

pytestmark = pytest.mark.full

PASS = "proxy_pass http://127.0.0.1:GAME; proxy_set_header Host $http_host;"
SOCKETS = "proxy_http_version 1.1; proxy_set_header Upgrade $http_upgrade; "
SOCKETS += 'proxy_set_header Connection "upgrade";'
FORWARD = "proxy_set_header X-Forwarded-For $remote_addr;"
BODIES = "client_max_body_size 5m;"
NGINX = PASS + SOCKETS + FORWARD + BODIES


def caddy(*lines):
    return "\n".join(["reverse_proxy 127.0.0.1:GAME {", *lines, "}"])


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A game whose public address is a port that each test puts a proxy on."""
    folder, (port,) = tmp_path_factory.mktemp("proxies"), free_ports(1)
    url = f"https://127.0.0.1:{port}"
    with running_server(public_url=url) as server:
        certificate = make_certificate(folder)
        yield SimpleNamespace(
            folder=folder, port=port, url=url, game=server, certificate=certificate
        )


def doctor(*arguments):
    """The checks that failed, and all that was printed."""
    result = CliRunner().invoke(app, ["doctor", *map(str, arguments)], catch_exceptions=False)
    failed = re.findall(r"^FAIL (.*?):", result.output, re.MULTILINE)
    assert result.exit_code == (1 if failed else 0), result.output
    return failed, result.output


def behind(name, lines, site, game=None):
    lines = lines.replace("GAME", str((game or site.game).port)).replace("FOLDER", str(site.folder))
    return proxy(name, site.folder, site.port, lines)


@pytest.mark.parametrize(
    ("name", "lines"), [("caddy", caddy()), ("nginx", NGINX)], ids=["caddy", "nginx"]
)
def test_a_proxy_that_is_set_up_well_passes(site, name, lines):
    with behind(name, lines, site):
        failed, said = doctor(site.url, "--ca-file", site.certificate)
        assert (failed, said.count("ok   ")) == ([], 7), said
        failed, said = doctor(site.url)
        assert failed == ["Reach"]
        assert "certificate was refused" in said


MISTAKES = {
    "nginx as it comes": (
        "nginx",
        PASS,
        ["Uploads", "Sockets", "Forwarded addresses"],
        "proxy_http_version 1.1",
    ),
    "no cookie out": ("nginx", NGINX + "proxy_hide_header Set-Cookie;", ["Cookies"], "Set-Cookie"),
    "a proxy that is not believed": (
        "nginx",
        NGINX + "proxy_bind 127.0.0.3;",
        ["Forwarded addresses"],
        "--proxies 127.0.0.3",
    ),
    "a header added to, by a proxy that the visitor shares an address with": (
        "nginx",
        NGINX.replace("$remote_addr", "$proxy_add_x_forwarded_for"),
        ["Forwarded addresses"],
        "made up",
    ),
    "a name that the server refuses": (
        "nginx",
        NGINX.replace("$http_host", "cards.example.org"),
        ["Reach"],
        "--public-url",
    ),
    "a redirect": ("nginx", "return 302 /sign-in;", ["Reach"], "redirects to"),
    "a socket sent elsewhere": (
        "nginx",
        NGINX + "if ($http_upgrade) { return 302 wss://$http_host/other; }",
        ["Sockets"],
        "cannot follow redirect",
    ),
    "another site": ("caddy", 'respond "Hello"', ["Reach"], "not the game's"),
    "no game behind": ("caddy", "reverse_proxy unix/FOLDER/no-game.sock", ["Reach"], "answers 502"),
    "no cookie in": ("caddy", caddy("header_up -Cookie"), ["Cookies", "Sockets"], "Cookie header"),
    "no sockets": ("caddy", caddy("header_up -Upgrade"), ["Sockets"], "pass WebSockets"),
    "small bodies": ("caddy", "request_body {\nmax_size 1MB\n}\n" + caddy(), ["Uploads"], "5 MB"),
}


@pytest.mark.parametrize(("name", "lines", "checks", "advice"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_with_its_remedy(site, name, lines, checks, advice):
    with behind(name, lines, site):
        failed, said = doctor(site.url, "--ca-file", site.certificate)
    assert failed == checks, said
    assert advice in said


def test_a_server_that_does_not_know_its_address_is_told_it(site):
    with running_server() as game, behind("nginx", NGINX, site, game):
        failed, said = doctor(site.url, "--ca-file", site.certificate)
        assert failed == ["Public address"]
        assert f"--public-url {site.url}" in said
        assert doctor(game.url)[0] == ["TLS", "Public address"]
        assert "TLS could not be agreed" in doctor(f"127.0.0.1:{game.port}")[1]
    assert "no answer" in doctor(site.url)[1]


def test_it_needs_a_usable_address_and_has_none_of_its_own(site):
    assert CliRunner().invoke(app, ["doctor"]).exit_code == 2
    with pytest.raises(UserError, match="no path"):
        doctor(f"{site.url}/t/abc")
    with pytest.raises(UserError, match="Cannot read certificates"):
        doctor(site.url, "--ca-file", site.folder / "missing.pem")
