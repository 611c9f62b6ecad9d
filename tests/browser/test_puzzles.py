"""Puzzles in a browser: solving, missing, being shown, and the record that is kept."""

import re

import pytest
from playwright.sync_api import expect

from rummy5000.learn.puzzles.collection import collection
from support.puzzles import steal_puzzle
from support.servers import running_server, wait_until
from support.table_screen import TableScreen

STEAL = steal_puzzle()


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.02) as server:
        yield server


class Solver(TableScreen):
    def __init__(self, page):
        super().__init__(page)
        self.task = page.get_by_role("region", name="Puzzle")
        self.dialog = page.get_by_role("dialog")

    def sit_down(self, button):
        with self.page.expect_navigation():
            self.tap(self.page.get_by_role("button", name=button).last)
        expect(self.task).to_be_visible()

    def take_the_queen(self):
        self.tap(self.discarded("QH"))
        self.move(re.compile("^Take"))

    def record(self):
        return self.page.locator(".puzzle-record dd").all_inner_texts()


@pytest.fixture
def you(server, phone, monkeypatch):
    monkeypatch.setitem(collection(), STEAL.id, STEAL)
    solver = Solver(phone)
    phone.goto(f"{server.url}/puzzles/{STEAL.id}")
    solver.sit_down("Try this puzzle")
    return solver


def test_a_solved_puzzle_is_rated_once_and_the_rating_outlasts_the_browsers_storage(
    server, you, check_page
):
    expect(you.button("Draw")).to_be_disabled()
    you.take_the_queen()
    you.select("9H")
    you.tap(you.melds.first)
    you.move(re.compile("^Steal the wild"))
    you.meld("3C 3D 7C")
    expect(you.task).to_contain_text("+110")
    you.discard("KS")
    expect(you.dialog).to_contain_text("You added 110 points, and no turn adds more.")
    check_page(you.page)
    moved, streak, _ = you.record()
    rating, change = map(int, moved.split())
    assert (rating - change, change > 0, streak) == (800, True, "1")

    you.page.reload()
    expect(you.dialog).to_contain_text("Solved!")
    assert you.record() == [str(rating), "1", "1"]
    you.sit_down("Next puzzle")
    assert you.state["puzzle"]["id"] != STEAL.id

    wait_until(lambda: "puzzles" in you.page.request.get(f"{server.url}/preferences").json())
    you.press("Menu")
    expect(you.dialog).not_to_contain_text("Save")
    you.page.evaluate("localStorage.clear(), sessionStorage.clear()")
    you.dialog.get_by_role("link", name="Home").tap()
    expect(you.button("Play now")).to_be_visible()
    expect(you.page.get_by_role("link", name="Resume")).to_have_count(0)
    you.page.get_by_role("link", name="Puzzles").tap()
    expect(you.page.locator(".puzzle-record dd").first).to_have_text(str(rating))
    check_page(you.page)


def test_the_verdict_on_going_out_is_in_sight_on_a_small_phone(server, new_page):
    puzzle = min(
        (p for p in collection().values() if p.goal == "go_out" and p.players == 4),
        key=lambda p: len(p.solution),
    )
    you = Solver(new_page(viewport={"width": 375, "height": 553}))
    you.open(server, f"/puzzles/{puzzle.id}", shown="true").dealt()
    while not you.state["puzzle"]["verdict"]:
        you.move("Play it")
    expect(you.score.get_by_text("That is the answer")).to_be_in_viewport(ratio=1)
    expect(you.score.get_by_text("Your rating")).to_be_in_viewport(ratio=1)


def test_a_miss_is_explained_and_being_shown_the_answer_earns_nothing(you):
    you.take_the_queen()
    you.discard("KS")
    expect(you.dialog).to_contain_text("You added 0 points, of a possible 110.")
    expect(you.dialog.get_by_role("listitem")).to_have_count(4)
    you.page.set_viewport_size({"width": 375, "height": 400})
    expect(you.dialog.get_by_role("button", name="Next puzzle")).to_be_in_viewport(ratio=1)
    rating = you.record()[0].split()[0]
    assert int(rating) < 800

    you.sit_down("Show me")
    for _ in STEAL.solution:
        you.move("Play it")
    expect(you.dialog).to_contain_text("That is the answer")
    assert you.record() == [rating, "0", "0"]


def test_a_tap_before_the_script_has_arrived_still_sends_the_rating(server, phone):
    you, held = Solver(phone), []
    phone.route("**/puzzles/themes.js", lambda route: held.append(route))
    phone.goto(f"{server.url}/puzzles", wait_until="commit")
    phone.get_by_role("button", name="Solve a puzzle").click()
    while not held:
        phone.wait_for_timeout(10)
    with phone.expect_request(lambda request: request.method == "POST") as sent:
        held[0].continue_()
    expect(you.task).to_be_visible()
    assert "rating=800" in sent.value.post_data
