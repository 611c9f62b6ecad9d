"""The rules pages and the editor's requests, over HTTP."""

import pytest

from rummy5000.app.rules.editor import MOST_SAVED
from support.memory import MemoryServer
from support.players import Player


@pytest.fixture(scope="module")
def server():
    with MemoryServer() as server:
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
        ({"name": "Ours", "rules": {"deal_ace": ""}}, "“An ace counts as” must be a whole number"),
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


def test_other_rules_under_a_saved_name_are_never_shown_as_that_set(ann):
    ask(ann, "sets", name="Sunday", rules={"target": 2000})
    assert "<bdi>Sunday (not saved)</bdi>" in ann.get("/rules?name=Sunday&target=2500").text
    assert 'id="save"' not in ann.get("/rules?name=Sunday&target=2000").text
    refusal = ask(ann, "sets?replace=false", name="\uff33UNDAY", rules={"target": 2500})
    assert refusal.json()["detail"] == "You have other rules saved as “Sunday”."
    assert [entry["changes"] for entry in saved(ann)] == [{"target": 2000}]


@pytest.mark.parametrize("name", ["quick", "Standard rules", "Reglas estándar"])
def test_other_rules_never_take_a_presets_title(ann, name):
    title = ask(ann, "sets", name=name, rules={"target": 2000}).json()["title"]
    assert title == f"{name} (house rules)"
    assert ask(ann, "check", name="Quick", rules={"target": 1500}).json()["title"] == "Quick"


def test_an_unknown_key_gets_a_suggestion_only_if_one_is_close(ann):
    assert ann.get("/rules?traget=100").json()["detail"].endswith("Did you mean target?")
    assert ann.get("/rules?banana=100").json()["detail"].endswith("no house rule 'banana'.")


def test_the_editor_and_a_file_speak_the_readers_language(ann):
    refusal = ask(ann, "check?lang=es", rules={"target": "5"}).json()
    assert " debe ser " in refusal["detail"]
    assert ask(ann, "check", rules={"target": "2.500"}).json()["changes"] == {"target": 2500}
    exported = ann.get("/rules.toml?target=2500&lang=es").content
    assert exported.startswith(b"# Reglas de la casa")
    imported = ann.http.post(f"{ann.server.url}/api/rules/import", content=exported)
    assert imported.json()["changes"] == {"target": 2500}
