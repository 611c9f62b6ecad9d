import dataclasses
import html
import io
import json
import re
import zipfile
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
from openpyxl import Workbook
from websockets.exceptions import ConnectionClosed, InvalidStatus

from rummy5000.server.settings import Rate
from support.postgres import shared_postgres
from support.scorers import Scorer
from support.servers import PATIENCE, UNLIMITED, running_server, wait_until


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.01) as server:
        yield server


@pytest.fixture
def ann(server):
    with Scorer(server) as scorer:
        yield scorer


@pytest.fixture
def stranger(server):
    with Scorer(server) as scorer:
        yield scorer


def scores(state):
    return [round_["scores"] for round_ in state["rounds"]]


def standings_of(visitor):
    body = visitor.get("/standings").text.partition("<tbody>")[2]
    rows = re.findall(r"<tr>(.*?)</tr>", body, re.DOTALL)
    return [html.unescape(" ".join(re.sub(r"<[^>]*>", " ", row).split())) for row in rows]


def test_the_crib_follows_the_house_rules(ann):
    rules = {"jokers": 1, "deal_ace": 15, "deal_faces": [11, 12, 13], "always_wild": ["2"]}
    upcards = ann.start("Ann", "Bob", rules=rules).pad_state()["crib"]["upcards"]
    assert [card["brings"] for card in upcards] == [15, *range(2, 14), 10]
    assert [upcards[6]["wilds"], upcards[-1]["wilds"]] == [["7", "2"], ["2"]]
    rules = {"twos": False, "upcard_counts": True}
    upcards = ann.start("Ann", "Bob", rules=rules).pad_state()["crib"]["upcards"]
    assert [(card["rank"], card["brings"]) for card in upcards[:3]] == [
        ("A", 10),
        ("3", 2),
        ("4", 3),
    ]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ({"names": []}, "2 to 8 names"),
        ({"names": list("ABCDEFGHI")}, "2 to 8 names"),
        ({"names": ["Ann", "ann"]}, "Two players are called"),
        ({"names": ["Ann", "b" * 41]}, "at most 40 letters"),
        ({"names": ["Ann", "\ud800"]}, "names"),
        ({"names": ["Ann", "Bob"], "dealer": 2}, "no seat 2"),
        ({"names": list("ABCDE"), "rules": {"packs": 1}}, "One pack serves up to four"),
        ({"names": ["Ann", "Bob"], "rules": {"target": [{}]}}, "target"),
        ({"names": "Ann"}, "Cannot read names"),
    ],
)
def test_a_scorepad_that_cannot_be_started_is_refused_with_the_reason(ann, body, reason):
    refusal = ann.post_json("/scorepad", body)
    assert refusal.status_code == 400
    assert reason in refusal.json()["detail"]


@pytest.mark.parametrize("wrong", [[5], [5, "5"], [5, 5.5], [5, True], [5, 10**6], None])
def test_a_malformed_round_changes_nothing(ann, wrong):
    refusal = ann.start("Ann", "Bob").change("add", entry={"kind": "totals", "scores": wrong})
    assert refusal.status_code == 400
    assert ann.pad_state()["version"] == 0


def test_changes_sent_at_once_and_again_are_each_saved_once(ann):
    ann.start("Ann", "Bob")

    def send(number):
        entry = {"kind": "totals", "scores": [5 * number, 0]}
        return ann.change("add", id=f"round-{number}", entry=entry).status_code

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(send, [1, 1, 2, 3, 2, 4, 3, 4, 1])) == {200}
    assert sorted(scores(ann.pad_state())) == [[5, 0], [10, 0], [15, 0], [20, 0]]


@pytest.mark.full
def test_either_of_two_servers_carries_on_with_a_scorepad(ann):
    database = shared_postgres().new_database()
    with running_server(database=database) as first, running_server(database=database) as second:
        ann.server = first
        ann.start("Ann", "Bob").score(135, 40)
        ann.server = second
        assert scores(ann.score(5, 10)) == [[135, 40], [5, 10]]
        ann.server = first  # which still holds the earlier version in memory
        assert scores(ann.score(0, 5)) == [[135, 40], [5, 10], [0, 5]]


def test_the_answer_to_a_change_does_not_grow_with_the_game(ann):
    def bytes_sent(rounds):
        assert ann.upload(b"Ann,Bob\n" + b"5,10\n15,5\n" * (rounds // 2)).status_code == 201
        version = ann.pad_state()["version"]
        change = {"type": "add", "id": "new", "entry": {"kind": "totals", "scores": [5, 0]}}
        answer = ann.post_json(f"{ann.pad}/changes?since={version}", change)
        assert [line["place"] for line in answer.json()["changed"]] == [rounds]
        return len(answer.content)

    assert bytes_sent(990) < 1.1 * bytes_sent(20)


def test_refusals_and_queries_are_in_the_readers_language(ann):
    ann.start("Ann", "Bob").score(42, 0)
    [query] = ann.get(f"{ann.pad}/state?lang=es").json()["rounds"][0]["queries"]
    assert query == "Ann tiene 42, pero cada carta vale un múltiplo de 5."
    refusal = ann.post_json("/scorepad?lang=es", {"names": ["Ann", ""]})
    assert refusal.json()["detail"] == "Cada jugador necesita un nombre."


def test_one_visitor_can_never_list_open_or_change_anothers_scorepad(ann, stranger):
    ann.start("Annabel", "Bob").score(135, 40)
    stranger.pad = ann.pad
    guessed = f"{ann.pad}/follow/{'a' * 20}"
    answers = [
        *(
            stranger.get(path + ending)
            for path in (ann.pad, guessed, f"{ann.pad}/follow/é")
            for ending in ("", "/state", "/share", "/scores.csv", "/scores.xlsx")
        ),
        stranger.change("finish"),
        stranger.post_json(f"{ann.pad}/trial", {"kind": "totals", "scores": [5, 5]}),
        stranger.post_json(f"{ann.pad}/table", {"seat": 0}),
        stranger.http.delete(ann.server.url + ann.pad),
    ]
    assert {answer.status_code for answer in answers} == {404}
    assert answers[0].text == stranger.get(f"/scorepad/{'a' * 20}").text
    for path in (ann.pad, guessed):
        with pytest.raises(InvalidStatus, match="404"), stranger.listen(path):
            pass
    for page in ("/", "/scorepad", "/history", "/standings"):
        assert "Annabel" in ann.get(page).text
        assert "Annabel" not in stranger.get(page).text
    assert ann.pad_state()["version"] == 1


def test_the_read_only_link_follows_live_and_changes_nothing(ann, stranger):
    link = ann.start("Ann", "Bob").follow_path()
    with stranger.listen(link) as socket:
        assert json.loads(socket.recv(PATIENCE)) == {"version": 0}
        ann.score(135, 40)
        wait_until(lambda: json.loads(socket.recv(PATIENCE)) == {"version": 1})
        assert scores(stranger.get(f"{link}/state").json()) == [[135, 40]]

        for stranger.pad in (link, ann.pad):
            assert stranger.change("finish").status_code == 404
        assert not ann.pad_state()["over"]

        assert ann.http.delete(ann.server.url + ann.pad).status_code == 204
        with pytest.raises(ConnectionClosed):
            wait_until(lambda: not socket.recv(PATIENCE))
    assert stranger.get(link).status_code == 404


def test_a_follower_who_leaves_frees_their_socket(server, ann):
    sockets = server.host.limits.sockets
    wait_until(lambda: sockets.count == 0)
    with ann.listen(ann.start("Ann", "Bob").pad) as socket:
        socket.recv(PATIENCE)
        assert sockets.count == 1
    wait_until(lambda: sockets.count == 0, timeout=10)  # sooner than a heartbeat would find out


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_export_comes_back_unchanged(ann, ending):
    before = ann.start("=SUM(A1)", 'Zoë "Z"\r\n/..', dealer=1).score(135, 40, dealer=1, wild="Q")
    exported = ann.get(f"{ann.pad}/scores.{ending}")
    assert exported.headers["content-disposition"].startswith('attachment; filename="Scores for')
    assert ann.upload(exported.content, rules='{"target": 100}', own_rules=False).status_code == 201
    after = ann.pad_state()
    assert after["names"] == before["names"] == ["=SUM(A1)", 'Zoë "Z" /..']
    assert after["rounds"][0]["entry"] == before["rounds"][0]["entry"]
    assert after["win"] == {"seat": 0, "after": 1}


def swollen_workbook():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("content.xml", b" " * 6_000_000)
    return packed.getvalue()


@pytest.mark.parametrize(
    ("make", "form", "reason"),
    [
        (lambda: b"Ann,Bob\n5,10\n15,2O", {}, "Row 3, column B (Bob): “2O” is not a number."),
        (lambda: b"", {}, "The sheet is empty."),
        (lambda: b"Ann,Bob\n5,10\n\nCy,Di\n120,85\n345,210", {}, "or a running total?"),
        (lambda: b"Ann,Bob\n5,10", {"games": 2}, "The sheet has no game 2."),
        (lambda: b"5" * 1_000_001, {}, "over 1 MB"),
        (swollen_workbook, {}, "too much text"),
        (lambda: b"A,B,C,D,E\n5,5,5,5,5", {"rules": '{"packs": 1}'}, "One pack serves"),
        (lambda: b"Ann,Bob\n5,5", {"rules": "{"}, "Cannot read rules"),
    ],
)
def test_a_refused_sheet_imports_nothing(ann, make, form, reason):
    refusal = ann.upload(make(), **form)
    assert refusal.status_code == 400
    assert reason in refusal.json()["detail"]
    assert "Carry on" not in ann.get("/scorepad").text


def test_a_workbook_of_several_games_offers_its_worksheets(ann):
    book, data = Workbook(), io.BytesIO()
    for title, score in (("May", 5), ("June", 10)):
        worksheet = book.create_sheet(title)
        worksheet.append(["Ann", "Bob"])
        worksheet.append([score, 0])
    book.save(data)
    assert re.findall(r">(May|June)</option>", ann.preview(data.getvalue())) == ["May", "June"]
    ann.upload(data.getvalue(), worksheet="June")
    assert scores(ann.pad_state()) == [[10, 0]]


@pytest.mark.parametrize(
    ("text", "is_known"),
    [
        (b"Tom,Eve\n85,320\n510,45", True),
        (b"Eva,Tom\n320,85\n45,515", False),
        (b"Eva,Tom\n320,85\n45,510\n5,5", False),
    ],
)
def test_a_game_is_known_again_by_its_rounds(ann, text, is_known):
    ann.upload(b"Eva,Tom\n320,85\n45,510")
    assert (f'href="{ann.pad}"' in ann.preview(text)) == is_known


def test_new_scorepads_changes_and_uploads_are_limited():
    once = Rate(burst=1, per_minute=0.01)
    limits = dataclasses.replace(UNLIMITED, creations=once, commands=once, uploads=once)
    with running_server(limits=limits) as server, Scorer(server) as ann:
        ann.start("Ann", "Bob").score(5, 5)
        assert ann.upload(b"").status_code == 400
        assert ann.upload(b"").status_code == 429
        assert ann.change("finish").status_code == 429
        assert ann.post_json("/scorepad", {"names": ["A", "B"]}).status_code == 429
        assert ann.post_json(f"{ann.pad}/table", {"seat": 0}).status_code == 429


def test_totals_move_to_a_table_and_back_and_each_round_counts_once(ann, stranger):
    rules = {"target": 9000, "rounds": 9}
    ann.start("Ann", "Bob", rules=rules, rules_name="Sunday", dealer=1).score(300, 45)
    table = ann.post_json(f"{ann.pad}/table", {"seat": 1}).json()["link"]
    assert ann.post_json(f"{ann.pad}/table", {"seat": 0}).json()["link"] == table
    assert ann.pad_state()["table"] == table
    followed = ann.follow_path()
    assert table[3:] not in stranger.get(followed).text + stranger.get(f"{followed}/state").text
    assert ann.pad not in "".join(ann.get(page).text for page in ("/", "/scorepad", "/history"))
    assert ann.get(f"{table}/scorepad").status_code == 409  # nothing is dealt yet

    ann.visit(table.removeprefix("/t/"))
    stranger.visit(ann.table).do("join", name="ann")
    ann.do("deal")
    with ThreadPoolExecutor() as pool:
        for player in (ann, stranger):
            pool.submit(player.play_on, Random(1), lambda state: state["phase"] == "result")
    [[bobs, anns]] = ann.state["sheet"]["rounds"]
    assert ann.state["round"]["dealer"] == 1  # Ann, who joined second
    assert (ann.state["rules"]["name"], ann.state["sheet"]["earlier"]) == ("Sunday", followed)

    with Scorer(ann.server) as watcher:
        assert watcher.get(f"{table}/scorepad").status_code == 404
        assert watcher.post(f"{table}/scorepad").status_code == 404
    assert ann.post(f"{table}/scorepad").headers["location"] == table
    [asked] = stranger.until(lambda state: state["requests"])["requests"]
    stranger.do("vote", request=asked["id"], yes=True)
    ann.pad = ann.phase("over")["end"]["scorepad"]
    moved = ann.pad_state()
    assert (moved["names"], moved["start"]) == (["Bob", "ann"], [45 + bobs, 300 + anns])
    assert moved["rules"]["changes"] == {"target": 9000, "rounds": 7}
    assert (moved["rules"]["title"], moved["from_table"]) == ("Sunday", table)
    assert moved["dealer"] == 1 - ann.state["round"]["dealer"]

    ann.score(9000, 0, insisted=True)
    assert standings_of(ann) == [
        f"Bob 1 of 1 9,000 {round((45 + bobs + 9000) / 3):,}",
        f"ann 0 of 1 {max(300, anns):,} {round((300 + anns) / 3):,}",
    ]
    assert ann.post_json(f"{ann.pad}/table", {"seat": 0}).status_code == 409
    assert table not in ann.get("/").text
    assert re.findall(r'href="(/(?:t|scorepad)/\w+)"', ann.get("/history").text) == [ann.pad]
    assert ann.pad in stranger.get("/history").text
    assert re.findall(r"\d+ games? [\w ]+", ann.get("/standings").text) == [
        "1 game with real cards"
    ]


def test_a_name_too_long_for_a_table_is_named(ann):
    ann.start("Ann", "Great-great-grandmother Josephine")
    refusal = ann.post_json(f"{ann.pad}/table", {"seat": 0})
    assert refusal.json()["detail"].startswith("Rename Great-great-grandmother Josephine first.")
