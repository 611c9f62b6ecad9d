"""One game, played at tables and on scorepads, of which one is open at a time."""

import pytest

from rummy5000.app.rooms import changes
from support.relatives import agree, front_page, has_scored, play_until, sit_down


def carry_online(player, pad):
    return player.http.post(f"{player.server.url}{pad}/table", json={"seat": 0}).json()["link"]


@pytest.mark.parametrize("pace", ["live", "slow"])
def test_a_shared_game_moves_once_when_all_agree_and_has_one_winner(server, family, pace):
    ann, bob, _ = family
    table = f"/t/{sit_down(ann, pace, Bob=bob)}"
    play_until([ann, bob], has_scored)
    bob.hang_up()
    server.turn(10)
    assert ann.post(f"{table}/scorepad").headers["location"] == table
    server.turn(10)
    assert table in bob.get(bob.room).text
    agree(bob.visit(), yes=False)
    assert ann.refresh()["end"] is None

    ann.hang_up()  # the form is on a page of its own
    server.turn(10)
    ann.post(f"{table}/scorepad")
    server.turn(10)
    agree(bob)
    end = ann.visit().phase("over")["end"]
    assert (end["winner"], end["text"]) == (None, "The game has moved to a scorepad.")
    pad = end["scorepad"]
    assert {each.post(f"{table}/scorepad").headers["location"] for each in (ann, bob)} == {pad}
    assert ann.refused("rematch")
    assert "/follow/" in bob.get(pad).headers["location"]
    for page in (bob.get("/history").text, bob.get(bob.room).text):
        assert (pad.rpartition("/")[2] in page, f'"{table}"' in page) == (True, False)

    ann.score(pad, 0, 5000)
    assert [row[:10] for row in ann.standings()] == ["Bob 1 of 1", "Ann 0 of 1", "Bob 1 – 0 "]


def test_a_game_against_bots_moves_at_once_and_can_be_carried_on_if_its_scorepad_is_deleted(
    browser,
):
    ann = browser().open("/play")
    pad = ann.post(f"/t/{ann.table}/scorepad").headers["location"]
    assert ann.phase("over")["end"]["scorepad"] == pad
    ann.http.delete(ann.server.url + pad)
    assert "Carried on with real cards" in ann.get("/history").text
    assert ann.get(ann.post(f"/t/{ann.table}/scorepad").headers["location"]).status_code == 200


def test_undoing_a_move_online_closes_the_lobby_and_is_too_late_after_the_deal(family):
    ann, bob, _ = family
    pad = ann.send_form("/scorepads", member=[1, 2])
    lobby = carry_online(ann, pad)
    assert "You are invited" in front_page(bob)
    moved = ann.get(f"{pad}/state").json()["done"][-1]["edit"]["id"]
    back = ann.change(pad, type="undo", change=moved).json()
    assert (back["table"], back["undone"], ann.get(lobby).status_code) == (None, [], 404)
    assert ann.change(pad, type="redo", change=moved).status_code == 400

    ann.visit(carry_online(ann, pad).removeprefix("/t/"))
    bob.visit(ann.table).do("join", name="Bob")
    ann.do("deal")
    moved = ann.get(f"{pad}/state").json()["done"][-1]["edit"]["id"]
    assert "gone on online" in ann.change(pad, type="undo", change=moved).json()["detail"]


@pytest.mark.parametrize(
    ("path", "sent"),
    [
        ("/play", {}),
        ("/new", {"data": {"bot": "easy"}}),
        ("/friends", {}),
        ("/learn/game", {}),
        ("/puzzles", {}),
        ("/rooms", {"data": {"room": "Joneses", "name": "Ann"}}),
        ("{room}/scorepads", {"data": {"member": [1, 2]}}),
        ("/scorepad", {"json": {"names": ["Ann", "Bob"]}}),
        ("/scorepad/import", {"files": {"file": b"Ann,Bob\n120,45\n35,200\n"}}),
    ],
)
def test_a_form_that_is_sent_twice_makes_one_thing(server, family, path, sent):
    ann = family[0]

    def send(once):
        address = server.url + path.format(room=ann.room)
        if "json" in sent:
            answer = ann.http.post(address, params={"once": once}, **sent)
        else:
            answer = ann.http.post(
                address, **sent | {"data": sent.get("data", {}) | {"once": once}}
            )
        return answer.headers.get("location") or answer.json().get("link") or answer.json()["links"]

    assert send("first") == send("first") != send("second")


def test_deleted_scorepads_do_not_count_against_a_room(family, monkeypatch):
    ann = family[0]
    monkeypatch.setattr(changes, "MOST_PADS", 1)
    pad = ann.send_form("/scorepads", member=[1, 2])
    assert "A room holds 1" in ann.refusal("/scorepads", member=[1, 2])
    ann.http.delete(ann.server.url + pad)
    ann.send_form("/scorepads", member=[1, 2])
