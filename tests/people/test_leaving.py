"""People who are erased, or removed."""

import re

import pytest

from support.relatives import Relative, agree, front_page, has_scored, play_until, sit_down, words
from support.servers import running_server, wait_until


def test_an_erased_person_is_one_stranger_and_their_games_keep_their_dates(server, family):
    ann, bob, cyd = family
    for guests in ({"Bob": bob}, {"Cyd": cyd, "Bob": bob}):
        sit_down(ann, **guests)
        play_until([ann, *guests.values()], has_scored)
    bob.score(bob.send_form("/scorepads", member=[1, 2]), 10, 50)
    for each in family:
        each.hang_up()
    server.turn(60)
    server.host.offset += 2 * 3600
    for each in (bob, cyd):
        each.post("/data/erase")
    rows = [row for row in ann.standings() if " of " in row]
    assert sorted(row.partition(" of ")[0][:-2] for row in rows) == ["Ann", "Anon 1", "Anon 2"]
    assert set(re.findall(r"just now|\d \w+ ago", words(ann.get("/history")))) == {"2 hours ago"}


def test_nothing_waits_for_an_erased_person_and_a_rematch_leaves_them_out(family):
    ann, bob, cyd = family
    sit_down(bob, "slow", Ann=ann, Cyd=cyd)
    bob.post("/data/erase")
    ann.do("request_finish")
    agree(cyd)
    ann.phase("over")
    assert [seat["name"] for seat in ann.visit(ann.do("rematch")["table"]).state["seats"]] == [
        "Ann",
        "Cyd",
    ]


def test_a_table_in_memory_does_not_write_an_erased_name_again(server, family):
    ann, bob, cyd = family
    sit_down(ann, "slow", Bob=bob, Cyd=cyd)
    ann.do("request_finish")
    agree(bob)
    agree(cyd)
    ann.phase("over")
    rematch = ann.do("rematch")["table"]
    ann.visit(rematch)
    bob.visit(rematch).do("leave")
    bob.post("/data/erase")
    ann.do("deal")
    assert "Bob" not in server.host.store.dump()


def test_whoever_only_asked_for_a_seat_leaves_no_id(server, family, browser):
    ann, bob, _ = family
    table = sit_down(ann, Bob=bob)
    bob.hang_up()
    server.turn(30)
    (new := browser()).visit(table).do("request_seat", seat=1, name="Bob")
    visitor = server.run(server.host.people.identify(new.http.cookies["rummy5000"])).id
    assert visitor in server.host.store.dump()
    new.post("/data/erase")
    assert visitor not in server.host.store.dump()
    assert ann.refresh()["requests"] == []


def test_a_scorers_erasure_hands_the_rooms_scorepad_on_without_their_name(server, family):
    ann, bob, _ = family
    pad = bob.send_form("/scorepads", member=[1, 2])
    bob.change(pad, type="rename", id="renaming", names=["Ann", "Bobby"])
    bob.change(pad, type="add", entry={"kind": "totals", "scores": [10, 50]})
    bob.post("/data/erase")
    state = ann.change(pad, type="undo", change="renaming").json()
    assert (state["names"], state["rounds"][0]["scores"]) == (["Ann", "Anon 1"], [10, 50])
    assert "Bob" not in server.host.store.dump()


def test_nothing_of_an_erased_person_stays_in_sqlites_files():
    with running_server() as server, Relative(server) as ann, Relative(server) as zoe:
        ann.open("/friends")
        zoe.visit(ann.table).do("join", name="Zenobia")
        ann.do("deal")

        def files():
            return b"".join(
                f.read_bytes()
                for f in server.host.settings.database.parent.glob("*.db*")
                if "shm" not in f.name
            )

        assert b"Zenobia" in files()
        zoe.post("/data/erase")
        wait_until(lambda: b"Zenobia" not in files(), "the files to be clean")


@pytest.mark.parametrize("how", ["removed", "left"])
def test_someone_who_has_gone_changes_nothing_in_the_room(family, how):
    ann, bob, _ = family
    table = sit_down(ann, Bob=bob)
    play_until([ann, bob], lambda state: state["end"])
    pad, lobby = bob.send_form("/scorepads", member=[1, 2]), bob.send_form("/tables")
    invitation = ann.send_form("/tables")
    assert invitation in bob.get("/").text
    ann.send_form("/members/2/remove") if how == "removed" else bob.send_form("/leave")

    rematch = bob.visit(table).do("rematch")["table"]
    assert not re.search(f"{rematch}|{lobby}", ann.get(ann.room).text)
    assert invitation not in bob.get("/").text
    assert [each.change(pad, type="finish").status_code for each in (bob, ann)] == [404, 200]


def test_a_removed_player_is_not_told_the_later_moves(family):
    ann, bob, _ = family
    table = sit_down(ann, Bob=bob)
    play_until([ann, bob], has_scored)
    ann.do("remove", seat=1, name="Bob")
    play_until([ann], lambda state: state["end"])
    assert bob.get(f"/t/{table}/missed").json() == {"frames": [], "sheets": []}
    assert "Waiting for you" not in front_page(bob)


def online_from_paper(scorer):
    """Returns the scorepad of Ann, Bob and Cyd, and the lobby in which it goes on."""
    pad = scorer.send_form("/scorepads", member=[1, 2, 3])
    seat = {"seat": 0}
    return pad, scorer.http.post(f"{scorer.server.url}{pad}/table", json=seat).json()["link"]


def test_a_carried_total_loses_an_erased_name_even_after_its_scorepad_is_deleted(server, family):
    ann, bob, cyd = family
    pad, lobby = online_from_paper(ann)
    bob.post(f"{lobby}/decline")
    ann.http.delete(server.url + pad).raise_for_status()
    bob.post("/data/erase")
    carried = cyd.visit(lobby.removeprefix("/t/")).state["sheet"]["carried"]
    assert [each["name"] for each in carried] == ["Ann", "Anon 1", "Cyd"]
    assert "Bob" not in server.host.store.dump()


def test_a_deleted_lobby_takes_its_unsent_invitations_along(server, family):
    ann = family[0]
    _, lobby = online_from_paper(ann)
    assert "invitation" in server.host.store.dump()
    ann.post(f"{lobby}/delete")
    assert "invitation" not in server.host.store.dump()
