"""The first page, and the pages round it: set-up, joining, history and errors."""

import pytest
from playwright.sync_api import expect

from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server() as server:
        yield server


@pytest.mark.parametrize(
    ("device", "colours"),
    [("phone", "light"), ("landscape", "dark"), ("tablet", "dark"), ("desktop", "light")],
)
def test_the_four_ways_in_need_no_scrolling(server, new_page, check_page, device, colours):
    page = new_page(device, color_scheme=colours)
    page.goto(server.url)
    for role, name in [
        ("button", "Play now"),
        ("button", "Play with friends"),
        ("link", "Learn"),
        ("link", "Scorepad"),
    ]:
        expect(page.get_by_role(role, name=name, exact=True)).to_be_in_viewport(ratio=1)
    check_page(page)
