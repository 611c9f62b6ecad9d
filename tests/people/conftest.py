import pytest

from support.memory import MemoryServer
from support.relatives import Relative


@pytest.fixture
def server():
    with MemoryServer() as server:
        yield server


@pytest.fixture
def browser(server):
    """Opens a new one, which knows the room's address once there is one."""

    def new():
        (relative := Relative(server)).room = new.room
        return relative

    new.room = None
    return new


@pytest.fixture
def family(browser):
    """Ann keeps the room. Bob and Cyd are its second and third members."""
    ann = browser()
    ann.room = browser.room = ann.post("/rooms", room="Smiths", name="Ann").headers["location"]
    ann.send_form("/settings", room="Smiths", rules="rounds=2")
    bob, cyd = browser(), browser()
    bob.post(ann.link(), name="Bob")
    cyd.post(ann.link(), name="Cyd")
    return ann, bob, cyd
