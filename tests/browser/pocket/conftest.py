import pytest

from pocket_screen import Pocket
from support.pocket_site import built_site, file_host


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return built_site(tmp_path_factory)


@pytest.fixture
def host(site):
    with file_host(site) as host:
        yield host


@pytest.fixture
def offline(host, phone):
    """The game on a phone, whose host has since gone."""
    asked = []
    phone.context.on("request", lambda request: asked.append(request.url))
    pocket = Pocket(phone, host.url).install()
    host.stop()
    yield pocket
    assert [url for url in asked if not url.startswith((host.url[:-1], "blob:", "data:"))] == []
