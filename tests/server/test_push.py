"""What the server sends to a push service, as the protocol and the services ask for it."""

import ssl
import time
from types import SimpleNamespace

import certifi
import pytest

from rummy5000.ports.people import Subscription
from rummy5000.server.push import posting, services
from support.proxies import make_certificate
from support.push_service import push_service

KEY = services.new_private_key()


@pytest.fixture(scope="module")
def service():
    with push_service() as service:
        yield service


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def post():
    poster = posting.Poster()

    async def post(browser, table="a table", site="https://cards.example.org", urgent=True):
        sent = browser.subscription
        to = Subscription(sent["endpoint"], **sent["keys"], language="en", site=site)
        return await poster.post(to, {"tag": table}, KEY, seconds=60, urgent=urgent)

    yield post
    await poster.close()


@pytest.mark.anyio
async def test_a_table_has_one_topic_and_a_signature_lasts_an_hour(service, post, monkeypatch):
    phone = service.browser(services.public_key(KEY))
    for table, urgent in (("first", True), ("first", False), ("second", True)):
        assert (await post(phone, table, urgent=urgent)).status == 201
    later = time.time() + 3601
    monkeypatch.setattr(posting, "time", SimpleNamespace(time=lambda: later))
    await post(phone)

    topics, urgencies, signatures = (
        [headers[name] for headers in phone.headers]
        for name in ("Topic", "Urgency", "Authorization")
    )
    assert topics[0] == topics[1] != topics[2]
    assert "first" not in topics[0]
    assert urgencies[:3] == ["high", "normal", "high"]
    assert signatures[0] == signatures[1] == signatures[2] != signatures[3]


@pytest.mark.anyio
async def test_a_server_with_no_public_name_signs_with_one_that_apple_accepts(service, post):
    phone = service.browser(services.public_key(KEY))
    for name in ("localhost", "127.0.0.1", "::1", "pi.local"):
        assert (await post(phone, site=f"https://{name}")).status == 201


def test_chromiums_own_service_is_known():
    assert services.is_allowed("https://jmt17.google.com/fcm/send/a:b", None)


def test_root_certificates_do_not_depend_on_the_systems(monkeypatch):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    loaded = []
    monkeypatch.setattr(ssl.SSLContext, "load_verify_locations", lambda _, *a: loaded.append(a[0]))
    posting.Poster()
    assert loaded == [certifi.where()]


@pytest.mark.anyio
async def test_failures_of_tls_and_of_the_network_are_logged_without_the_address(
    post, tmp_path, caplog
):
    with push_service(make_certificate(tmp_path)) as untrusted:
        phone = untrusted.browser("")
        assert (await post(phone)).status is None
    assert (await post(phone)).status is None
    tls, network = (each for each in caplog.records if each.name == posting.__name__)
    assert "CERTIFICATE_VERIFY_FAILED" in tls.cause
    assert (network.service, "ConnectError" in network.cause) == ("127.0.0.1", True)
    assert phone.path not in tls.cause + network.cause
