"""A push service on loopback, and the browsers behind it.

It checks signatures (RFC 8292) and decrypts (RFC 8291) with code of its own, so that a mistake in
how the server uses its library cannot cancel out.
"""

import base64
import contextlib
import json
import re
import secrets
import ssl
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from support.servers import PATIENCE, wait_until


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class Browser:
    """`answers` are given first, each a status and its headers. `shown` is what it accepted."""

    def __init__(self, origin, server_key):
        self.origin = origin
        self.server_key = server_key
        self.path = f"/send/{secrets.token_hex(8)}"
        self.key = ec.generate_private_key(ec.SECP256R1())
        self.point = self.key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        self.auth = secrets.token_bytes(16)
        self.answers = []
        self.posts = []
        self.headers = []
        self.shown = []
        self.answering = threading.Event()
        self.answering.set()

    @property
    def subscription(self):
        keys = {"p256dh": encoded(self.point), "auth": encoded(self.auth)}
        return {"endpoint": self.origin + self.path, "expirationTime": None, "keys": keys}

    def titles(self, count):
        wait_until(lambda: len(self.shown) >= count, "a notification")
        return [shown["title"] for shown in self.shown]

    def receive(self, headers, body):
        self.check_signature(headers["Authorization"])
        assert headers["Content-Encoding"] == "aes128gcm"
        assert int(headers["TTL"]) > 0
        message = self.decrypt(body)
        assert headers["Urgency"] in ("normal", "high")
        assert re.fullmatch(r"[\w-]{1,32}", headers["Topic"], re.ASCII)
        self.headers.append(headers)
        answer = self.answers.pop(0) if self.answers else None
        self.posts.append(time.time())
        self.answering.wait(PATIENCE)
        if answer:
            return answer
        self.shown.append(message)
        return 201, {}

    def check_signature(self, authorization):
        signed, signature, key = re.fullmatch(r"vapid t=(.+)\.(.+),k=(.+)", authorization).groups()
        assert key == self.server_key
        raw = decoded(signature)
        signature = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        key_at(decoded(key)).verify(signature, signed.encode(), ec.ECDSA(SHA256()))
        head, claims = (json.loads(decoded(part)) for part in signed.split("."))
        assert (head["alg"], claims["aud"]) == ("ES256", self.origin)
        # As Apple does, which wants a name on the internet.
        assert re.fullmatch(r"https://[\w.-]+\.(?!local$)[a-z]+", claims["sub"])
        assert 0 < claims["exp"] - time.time() <= 24 * 3600

    def decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(ec.ECDH(), key_at(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(
            shared
        )
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            status, headers = self.server.browsers[self.path].receive(self.headers, body)
        except Exception as fault:
            self.server.faults.append(fault)
            status, headers = 400, {}
        with contextlib.suppress(OSError):  # the sender may have been stopped meanwhile
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.browsers = {}
        self.faults = []

    def browser(self, server_key):
        browser = Browser(self.origin, server_key)
        self.browsers[browser.path] = browser
        return browser

    def subscribe(self, player, language="en"):
        browser = self.browser(player.get("/notifications/key").json()["key"])
        address = f"{player.server.url}/notifications/device?lang={language}"
        assert player.http.put(address, json=browser.subscription).status_code == 204
        return browser


@contextlib.contextmanager
def push_service(certificate=None):
    with PushService() as service:
        if certificate:
            tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            tls.load_cert_chain(certificate, certificate.with_name("key.pem"))
            service.socket = tls.wrap_socket(service.socket, server_side=True)
            service.origin = service.origin.replace("http", "https")
        threading.Thread(target=service.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield service
        finally:
            service.shutdown()
    assert service.faults == []
