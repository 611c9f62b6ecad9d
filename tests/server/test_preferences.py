import json

import pytest

from support.memory import MemoryServer


@pytest.fixture(scope="module")
def server():
    with MemoryServer() as server:
        yield server


def keep(player, preferences):
    address, headers = f"{player.server.url}/preferences", {"Content-Type": "application/json"}
    return player.http.put(address, content=json.dumps(preferences), headers=headers)


def test_preferences_come_back_whole_to_their_owner_alone_and_are_no_game(ann, other):
    for preferences in ({"theme": '"dark"'}, {"name": "Zoë\0\ud83e"}):
        assert keep(ann, preferences).status_code == 204
        assert ann.get("/preferences").json() == preferences
    assert other.get("/preferences").json() == {}
    assert "No games yet" in ann.get("/history").text


@pytest.mark.parametrize(
    ("bad", "status"), [({"a": "x" * 20_000}, 413), ({"a": 1}, 400), ([], 400)]
)
def test_bad_preferences_lose_nothing(ann, bad, status):
    keep(ann, {"sound": "false"})
    assert keep(ann, bad).status_code == status
    assert ann.get("/preferences").json() == {"sound": "false"}
