"""The rules pages and the editor's requests, over HTTP."""

import pytest

from rummy5000.server.routes.rule_sets import MOST_SAVED
from support.players import Player
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server() as server:
        yield server


def ask(player, path, **draft):
    return player.http.post(f"{player.server.url}/api/rules/{path}", json=draft)


def saved(player):
    return player.get("/api/rules/sets").json()["saved"]


@pytest.mark.parametrize("page", ["/rules", "/rules/edit", "/rules.toml", "/learn"])
def test_a_link_with_a_mistake_names_it(ann, page):
    answer = ann.get(f"{page}?steal=often")
    assert answer.status_code == 400
    assert 'steal must be "either_end", "exact" or "off"' in answer.json()["detail"]


@pytest.mark.parametrize("page", ["/rules", "/rules/edit", "/learn"])
def test_a_name_stays_text(ann, page):
    answer = ann.get(page, params={"name": "'\"><i>Ours", "target": 500})
    assert "Ours" in answer.text
    assert "<i>" not in answer.text


def test_a_set_is_replaced_by_its_name_and_is_only_its_owners(server, ann):
    ask(ann, "sets", name="Sunday", rules={"target": 2000})
    again = ask(ann, "sets", name=" SUNDAY ", rules={"jokers": "1"}).json()
    assert saved(ann) == [{"id": again["id"], "name": "SUNDAY", "changes": {"jokers": 1}}]

    address = f"{server.url}/api/rules/sets/{again['id']}"
    with Player(server) as bob:
        assert saved(bob) == []
        assert bob.http.delete(address).status_code == 404
    assert ann.http.delete(address).status_code == 204
    assert saved(ann) == []


def test_a_visitor_keeps_a_limited_number_of_sets(ann):
    for number in range(MOST_SAVED):
        assert ask(ann, "sets", name=str(number)).status_code == 200
    assert "Delete one first" in ask(ann, "sets", name="One more").json()["detail"]
    assert ask(ann, "sets", name="0", rules={"packs": 2}).status_code == 200


@pytest.mark.parametrize(
    ("draft", "reason"),
    [
        ({"name": " "}, "Give these rules a name"),
        ({"name": "a\u0000b"}, "a character that cannot be shown"),
        ({"name": "Ours", "rules": {"deal_ace": ""}}, "“An ace brings” must be a whole number"),
        ({"name": "Ours", "rules": {"steal": {"a": None}}}, "“Stealing wilds” must be"),
        ({"name": "Ours", "players": 9}, "The game is for 2 to 8 players"),
    ],
)
def test_a_bad_set_is_not_saved(ann, draft, reason):
    answer = ask(ann, "sets", **draft)
    assert answer.status_code == 400
    assert reason in answer.json()["detail"]
    assert saved(ann) == []


def test_there_is_no_lesson_for_a_rule_that_is_not_played(ann):
    assert ann.post("/learn/steal").status_code == 303
    assert ann.post("/learn/steal?steal=off").status_code == 404
