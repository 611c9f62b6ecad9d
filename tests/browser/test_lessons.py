"""The lessons, from the first page to a first game: by taps, by keyboard and as they are spoken."""

import re

import pytest
from playwright.sync_api import expect

from support.servers import running_server
from support.table_screen import TableScreen


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.02) as server:
        yield server


class Learner(TableScreen):
    def __init__(self, page):
        super().__init__(page)
        self.lesson = page.get_by_role("region", name="Lesson")
        self.voice = page.locator("body > [role=status]")

    def reads(self, words):
        expect(self.lesson).to_contain_text(words)

    def draw_when_told(self):
        self.reads("Press Draw.")
        self.draw()

    def put_on_meld(self, card, number):
        self.select(card)
        with self.moving():
            self.tap(self.melds.nth(number - 1))

    def go_on(self, title):
        self.press("Next lesson")
        self.reads(title)


def test_every_lesson_after_the_first_by_taps_and_then_a_game_by_the_same_house_rules(
    server, new_page, check_page
):
    phone = new_page(color_scheme="dark")
    you = Learner(phone)
    phone.goto(f"{server.url}/learn?target=2500&value_ace=15")
    expect(phone.get_by_role("link", name="Strategy")).to_have_attribute("href", "/strategy")
    check_page(phone)
    you.press(re.compile("Melds and lay-offs"))

    you.draw_when_told()
    held = you.held()
    you.select("2H 6S 4H")
    you.press("Meld")
    you.reads("That is a good meld. But first meld the K♥, K♦ and K♠")
    expect(you.voice).to_contain_text("That is a good meld")
    expect(you.toasts).to_be_empty()
    assert you.held() == held
    check_page(phone)
    you.meld("KH KD KS")
    phone.reload()
    you.reads("make a run")
    you.move("Undo")
    you.reads("Select the three kings")
    you.meld("KH KD KS")
    you.meld("2H 6S 4H")
    you.put_on_meld("QC", 1)
    you.reads("150 points in one turn.")
    you.go_on("A deep pickup")

    you.draw_when_told()
    you.discard("10C")
    you.reads("Select the A♥ in the pile")
    you.discarded("AH").tap(position={"x": 8, "y": 20})
    you.move("Take 3 cards")
    you.meld("AH AD AS")
    you.go_on("Stealing a wild")

    you.draw_when_told()
    you.discard("10C")
    you.draw_when_told()
    you.put_on_meld("3H", 1)
    you.meld("KH KD 6S")
    you.reads("100 points moved from Max to you")
    you.go_on("“Rummy!”")

    you.reads("Press Rummy!")
    you.move("Rummy!")
    you.discard("10C")
    you.go_on("Floating")

    you.draw_when_told()
    you.select("2H 3H 4H 5H")
    you.press("Meld")
    you.move("Play and float")
    you.draw_when_told()
    you.select("KC")
    you.tap(you.melds.nth(1))
    you.go_on("Going out and scoring")

    phone.set_viewport_size({"width": 740, "height": 360})
    you.draw_when_told()
    you.reads("These are worth 45 points.")
    for control in (you.lesson, you.button("Discard")):
        expect(control).to_be_in_viewport(ratio=1)
    you.meld("AH AD AS")
    you.discard("2H")
    expect(you.score).to_contain_text(re.compile("7/7.*someone reaches 2,500.*ready to play!"))
    expect(you.button("Next round")).to_be_hidden()
    check_page(phone)

    you.press("Play a game")
    expect(you.plate("Bea")).to_be_visible()
    expect(you.lesson).to_have_count(0)
    games = phone.request.get(f"{server.url}/api/tables").json()["tables"]
    assert [game["names"] for game in games] == [["You", "Max", "Bea"]]
    assert you.state["rules"]["changes"] == {"target": 2500, "value_ace": 15}

    phone.goto(f"{server.url}/learn")
    expect(phone.get_by_role("img", name="Done")).to_have_count(6)
    expect(you.button("Go on to lesson 1")).to_be_visible()
    phone.evaluate("""async () => {
      const { finished } = await import("/static/pages/learn/progress.js");
      finished.set([...finished.get(), "deal"]);
    }""")
    phone.reload()
    expect(phone.get_by_role("img", name="Done")).to_have_count(7)
    expect(you.button("Play a game")).to_be_visible()


def test_a_newcomers_first_lesson_by_keyboard_with_every_step_spoken(server, desktop, check_page):
    you, keys = Learner(desktop), desktop.keyboard
    desktop.goto(server.url)
    desktop.get_by_role("link", name="Learn", exact=True).press("Enter")
    you.button("Start").press("Enter")
    expect(you.voice).to_contain_text("Lesson 1 of 7: The deal and the wild rank. Everyone’s")
    expect(you.voice).to_contain_text("Your 4 of spades brought")
    you.reads("Your 4♠ brought you 4 more.")
    check_page(desktop)
    for spoken in ("makes every 6 wild", "Press Draw."):
        expect(you.button("Next")).to_be_focused()
        keys.press("Enter")
        expect(you.voice).to_contain_text(spoken)
    expect(you.button("Draw")).to_be_focused()
    keys.press("Enter")
    expect(you.voice).to_contain_text("Select the 10 of clubs and press Discard.")

    keys.press("ArrowUp")
    keys.press("Home")
    for _ in range(you.held().split().index("10C")):
        keys.press("ArrowRight")
    expect(you.card("10C")).to_be_focused()
    keys.press("Space")
    keys.press("x")
    expect(you.voice).to_contain_text("That is a whole turn")
    expect(you.button("Next lesson")).to_be_focused()
    keys.press("Enter")
    # Max plays first, which must not cut the title off.
    expect(you.voice).to_contain_text("Lesson 2 of 7: Melds and lay-offs. Only cards on the table")
    you.button("Draw").press("Enter")
    expect(you.voice).to_have_text(re.compile("^Three or more of one rank"))
