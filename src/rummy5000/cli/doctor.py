"""The checks of `rummy5000 doctor`. server/probes.py is their far end."""

import json
import socket
import ssl
from collections.abc import Iterator
from pathlib import Path

import httpx
from pydantic import BaseModel, ValidationError
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect
from websockets.typing import Origin

from rummy5000.cli.report import UserError
from rummy5000.cli.serving import read_public_url
from rummy5000.server.process.proxies import without_port

PATIENCE_SECONDS = 20
UPLOAD_SECONDS = 120
LARGEST_UPLOAD = 16 * 2**20
# Reserved for documentation, so it is nobody's. It is only ever written in a header.
MADE_UP_ADDRESS = "192.0.2.1"
NGINX_FORWARDING = "For nginx: proxy_set_header X-Forwarded-For $remote_addr;"


class Failed(Exception):
    """With what was seen, and the remedy."""


class Arrival(BaseModel):
    """What the server made of one request."""

    public_url: str | None
    body_limit: int
    received: int
    cookie: bool
    client: str
    forwarded: list[str]


def examine(typed: str, ca_file: Path | None) -> Iterator[tuple[str, str, str]]:
    """Each check's name, what it saw and, if it failed, the remedy."""
    try:
        url = read_public_url(typed if "://" in typed else f"https://{typed}")
        httpx.URL(url)
    except (UserError, httpx.InvalidURL):
        example = "https://cards.example.org"
        raise UserError(
            f"Give an address with no path, such as {example}, not {typed!r}."
        ) from None
    try:
        trust = (
            ssl.create_default_context(cafile=ca_file) if ca_file else httpx.create_ssl_context()
        )
    except OSError as error:
        raise UserError(f"Cannot read certificates from {ca_file}: {error}") from None
    # Straight there, as a relative's browser would go, whatever proxy this shell is set to use.
    with httpx.Client(verify=trust, timeout=PATIENCE_SECONDS, trust_env=False) as client:
        doctor = Doctor(url, client, trust)
        for name, check in (
            ("Reach", doctor.reach),
            ("TLS", doctor.tls),
            ("Public address", doctor.public_address),
            ("Cookies", doctor.cookies),
            ("Uploads", doctor.uploads),
            ("Sockets", doctor.sockets),
            ("Forwarded addresses", doctor.forwarding),
        ):
            try:
                yield name, check(), ""
            except Failed as failure:
                yield name, failure.args[0], failure.args[1]
                if check in (doctor.reach, doctor.public_address):
                    return  # the rest would fail for the same reason


class Doctor:
    """Each check returns what it saw, or raises `Failed`."""

    def __init__(self, url: str, client: httpx.Client, trust: ssl.SSLContext) -> None:
        self._url = url
        self._client = client
        self._trust = trust if url.startswith("https:") else None

    def _ask(self, body: bytes | None = None, forwarded_for: str | None = None) -> Arrival:
        headers = {"Origin": self._url}
        if forwarded_for:
            headers["X-Forwarded-For"] = forwarded_for
        try:
            answer = self._client.request(
                "GET" if body is None else "POST",
                f"{self._url}/doctor",
                content=body,
                headers=headers,
                timeout=PATIENCE_SECONDS if body is None else UPLOAD_SECONDS,
            )
        except httpx.HTTPError as error:
            raise no_answer(error) from None
        try:
            return Arrival.model_validate_json(answer.content)
        except ValidationError:
            raise wrong_answer(answer, self._url) from None

    def reach(self) -> str:
        self._ask()
        return "the game answers"

    def tls(self) -> str:
        """A certificate that is not trusted has already failed `reach`."""
        if not self._trust:
            raise Failed(
                "this is plain HTTP, so anyone on the way can read cards and take a seat",
                "Put a tunnel or a proxy with a certificate in front, and use its https address.",
            )
        return "the certificate is trusted, and is for this name"

    def public_address(self) -> str:
        known = self._ask().public_url
        if known != self._url:
            seen = f"the server takes it to be {known}" if known else "the server has none"
            raise Failed(seen, f"Start the server with --public-url {self._url}")
        return "links start with it"

    def cookies(self) -> str:
        if not self._client.cookies:
            raise Failed(
                "the server's cookie did not arrive",
                "Let the proxy pass the Set-Cookie header, and cache nothing but /static/.",
            )
        if not self._ask().cookie:
            raise Failed(
                "the cookie did not get back to the server",
                "Let the proxy pass the Cookie header, and cache nothing but /static/.",
            )
        return "they arrive, and come back"

    def uploads(self) -> str:
        size = max(1, min(self._ask().body_limit, LARGEST_UPLOAD))
        megabytes = f"{size / 2**20:.3g}"
        try:
            if self._ask(bytes(size)).received == size:
                return f"{megabytes} MB gets through"
            seen = f"{megabytes} MB did not arrive whole"
        except Failed as failure:
            seen = f"{megabytes} MB did not get through: {failure.args[0]}"
        raise Failed(
            seen,
            f"Let the proxy pass bodies of {megabytes} MB, and the Origin header as it is. "
            f"For nginx: client_max_body_size {size};",
        )

    def sockets(self) -> str:
        cookie = "; ".join(f"{each.name}={each.value}" for each in self._client.cookies.jar)
        url = httpx.URL(self._url)
        address = url.host, url.port or (443 if self._trust else 80)
        try:
            # Given a socket, `connect` cannot be redirected elsewhere.
            with (
                socket.create_connection(address, PATIENCE_SECONDS) as tcp,
                connect(
                    f"ws{self._url.removeprefix('http')}/doctor/ws",
                    ssl=self._trust,
                    origin=Origin(self._url),
                    additional_headers={"Cookie": cookie} if cookie else {},
                    sock=tcp,
                    open_timeout=PATIENCE_SECONDS,
                ) as line,
            ):
                answer = json.loads(line.recv(PATIENCE_SECONDS))
                line.send("hello")
                line.recv(PATIENCE_SECONDS)
        except (WebSocketException, OSError, ValueError) as error:
            raise Failed(
                f"a WebSocket failed: {error}",
                "Let the proxy pass WebSockets. For nginx: proxy_http_version 1.1; "
                'proxy_set_header Upgrade $http_upgrade; proxy_set_header Connection "upgrade";',
            ) from None
        if cookie and answer != {"cookie": True}:
            raise Failed(
                "a WebSocket arrived without its cookie",
                "Let the proxy pass the Cookie header on WebSockets.",
            )
        return "a message goes each way"

    def forwarding(self) -> str:
        plain = self._ask()
        if not plain.forwarded:
            raise Failed(
                "the proxy does not say who is visiting, so all visitors share one set of limits",
                f"Have the proxy set X-Forwarded-For. {NGINX_FORWARDING}",
            )
        if plain.client not in map(without_port, plain.forwarded):
            raise Failed(
                f"the server does not believe the proxy at {plain.client}",
                f"If that is your proxy, start the server with --proxies {plain.client}",
            )
        if self._ask(forwarded_for=MADE_UP_ADDRESS).client == MADE_UP_ADDRESS:
            raise Failed(
                "the server believed an address that this check made up",
                f"Have the proxy replace X-Forwarded-For. {NGINX_FORWARDING} If it adds to it "
                f"instead, --proxies must not cover {plain.client}: narrow it, or if that is "
                "the proxy's own computer, check from another.",
            )
        return f"the server sees this computer as {plain.client}"


def no_answer(error: httpx.HTTPError) -> Failed:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLError):
        cause = cause.__cause__ or cause.__context__
    if isinstance(cause, ssl.SSLCertVerificationError):
        return Failed(
            f"the TLS certificate was refused: {cause.verify_message}",
            "Give the proxy a current certificate for this name, with its whole chain. "
            "If your own authority signed it, name that with --ca-file.",
        )
    if cause and isinstance(error, httpx.ConnectError):
        return Failed(
            f"TLS could not be agreed: {error}",
            "Have the proxy serve HTTPS for this name and port.",
        )
    return Failed(
        f"no answer: {str(error) or type(error).__name__}",
        "Check the spelling, that the name leads to the right computer, that the tunnel or proxy "
        "is running, and that no firewall blocks its port.",
    )


def wrong_answer(answer: httpx.Response, url: str) -> Failed:
    status = answer.status_code
    if answer.has_redirect_location:
        return Failed(
            f"it redirects to {answer.headers['location']}",
            "If that is the game's address, check and share that one. "
            "If it is a sign-in page, take it away: the game's links are its keys.",
        )
    if status == 421:
        return Failed(
            "the server does not answer to this name",
            f"Start the server with --public-url {url}",
        )
    if status in (502, 503, 504):
        return Failed(
            f"the proxy answers {status}, so it cannot reach the game",
            "Start rummy5000 serve, with --port set to the port that the proxy forwards to.",
        )
    return Failed(
        f"the answer is {status} {answer.reason_phrase}, and not the game's",
        "Forward every path of this name to rummy5000 serve, with no sign-in page in front. "
        "If it is an older rummy5000, upgrade it.",
    )
