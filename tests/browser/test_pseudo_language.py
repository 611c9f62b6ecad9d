"""Every page in a made-up language. Whatever is still in plain letters was never translated.

To add a page, visit it in a function marked `@walk`, which names the routes that it covers. Things
are found by their English names, as in other tests; what a test types goes through `pseudo`.
"""

import inspect
import re

import pytest
from playwright.sync_api import expect

from family import DECK, HANDS, Person, home_url
from rummy5000 import web
from rummy5000.app.application import Application, load
from rummy5000.app.routes import ROUTES
from rummy5000.learn.puzzles.collection import collection
from rummy5000.records.game_file import write_game
from support.blunders import blundered_game
from support.days import play_round
from support.decks import stacked_deck
from support.pseudo_language import (
    CODE,
    WATCHER,
    find_things_by_their_english,
    only_the_pseudo_language,
    pseudo,
)
from support.servers import running_server, wait_until

ANN, BOB, CAT = map(pseudo, ("Ann", "Bob", "Cat"))
SECOND_DECK = stacked_deck("2S 8C JD", HANDS[0], HANDS[1], dealer=0, pile="KD", stock="3H")
WALKS = {}


def walk(*covered, **settings):
    """`settings` are for the walk's server."""
    return lambda steps: WALKS.update({steps: (set(covered), settings)})


@pytest.fixture(scope="module")
def catalogues(tmp_path_factory):
    with only_the_pseudo_language(tmp_path_factory.mktemp("catalogues")):
        yield


@pytest.fixture
def settings():
    return {}


@pytest.fixture
def server(catalogues, settings):
    with running_server(**settings) as server:
        yield server


class Reader(Person):
    def __init__(self, page, site):
        super().__init__(page)
        self.site = site

    def go(self, *paths):
        for path in paths:
            self.page.goto(self.site + path)

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.press("Enter")

    def look_into(self, *names):
        """Open a dialog, and close it."""
        self.press(*names)
        expect(self.page.get_by_role("dialog").last).to_be_visible()
        self.page.keyboard.press("Escape")

    def upload(self, label, name, text):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.get_by_label(label).set_input_files(file)


@pytest.fixture
def untranslated():
    return set()


@pytest.fixture
def reader(server, new_page, monkeypatch, untranslated):
    find_things_by_their_english(monkeypatch)

    def arrive():
        page = new_page("phone", locale=CODE)
        page.context.expose_function("reportUntranslated", lambda text: untranslated.add(text))
        page.context.add_init_script(WATCHER)
        return Reader(page, home_url(server))

    return arrive


@walk("GET /", "GET /new", "GET /join", "GET /history", "GET /standings", "GET /strategy")
def first_pages(reader):
    ann = reader()
    ann.go("/", "/new", "/history", "/standings", "/strategy", "/nowhere", "/t/nothing", "/join")
    ann.field("Table code").fill("222222")
    ann.press("Find the table")
    ann.sees("No table has that code.")


@walk("GET /data")
def own_data(reader):
    ann = reader()
    ann.go("/data")
    ann.press("Erase my data", "Erase")
    ann.sees("Your data has been erased.")


@walk("GET /other-homes", "GET /device", "POST /device", "GET /device/link", "POST /device/link")
def another_device(reader):
    ann, tablet = reader(), reader()
    ann.go("/other-homes", "/device/link#spent", "/device")
    ann.press("Make a private link", "Copy")
    tablet.page.add_init_script("navigator.standalone = true")
    tablet.go("/")
    tablet.press("Not now")
    link = ann.field("Private link").input_value()
    for device in (ann, tablet):
        device.page.goto(link)
    tablet.press("Use this device")


ROOM = "/room/{room_id}"


@walk(
    *("GET /rooms", "POST /rooms", f"GET {ROOM}/join/{{key}}", f"POST {ROOM}/join/{{key}}"),
    *(f"GET {ROOM}{page}" for page in ("", "/members", "/standings", "/scorepads")),
    f"GET {ROOM}/scorepads/{{pad_id}}/names",
)
def family_room(reader):
    ann, bob, lost = reader(), reader(), reader()
    ann.go("/room")
    ann.field("Your name").fill(ANN)
    for name in (" ", CAT):
        ann.field("Room’s name").fill(name)
        ann.press("Open a new room")
        ann.sees("Invite the family" if name == CAT else "Give the room a name.")
    room = ann.page.url
    ann.follow("Invite the family")
    link = ann.field("Room’s link").input_value()
    bob.page.goto(link)
    for name in (ANN, BOB):
        bob.field("Your name").fill(name)
        bob.press("Join the room")
        bob.sees("Already a member?" if name == ANN else "Every member is invited.")
    lost.page.goto(link)
    lost.words("Already a member?").press("Enter")
    lost.field("Who are you?").select_option("2")
    lost.press("Ask to get back in")
    lost.sees("Choose another name")
    bob.press("Start a game")
    bob.sees("Table code")
    for page in ("/members", "/standings", "/scorepads"):
        ann.page.goto(room + page)
    ann.page.locator("[name=member][value='2']").check()
    ann.press("Start a scorepad")
    ann.page.wait_for_url("**/scorepad/*")
    for page in ("", f"/scorepads/{ann.page.url.rpartition('/')[2]}/names", "/scorepads"):
        ann.page.goto(room + page)


@walk("GET /t/{table_id}", decks=[DECK], pace=0.02)
def a_slow_game(reader):
    ann = reader()
    ann.go("/")
    ann.press("Play with friends", "Add a bot", "Add a bot")
    ann.field("Pace").select_option("slow")
    ann.field("Time for a turn").select_option("2")
    ann.sees("A reminder comes first")
    ann.press("Deal")
    ann.dealt().look_into("Menu", "Slow game")
    ann.look_into("Menu", "Messages")
    ann.go("/")
    ann.sees("Your turn")


@walk("GET /rules", "GET /rules/edit")
def rules(reader):
    ann = reader()
    ann.go("/rules", "/rules/edit")
    for preset in ("Double aces", "Hillbilly Rummy", "Penalty"):
        ann.press(preset)
        expect(ann.button(preset)).to_have_attribute("aria-pressed", "true")
    ann.page.locator("fieldset[data-key=target]").get_by_role("textbox").fill("-1")
    expect(ann.page.locator("[aria-invalid=true]")).to_be_visible()


@walk("GET /learn", pace=0.02)
def a_lesson(reader):
    ann = reader()
    ann.go("/learn")
    ann.press("Start", "Next", "Next")
    ann.dealt().draw()
    ann.discard("10C")
    expect(ann.button("Next lesson")).to_be_visible()


@walk("GET /puzzles", "GET /puzzles/{puzzle_id}", pace=0.02)
def a_puzzle(reader):
    puzzle = next(each for each in collection().values() if each.goal == "most_points")
    ann = reader()
    ann.go("/puzzles?theme=own&none_missed=1", f"/puzzles/{puzzle.id}")
    ann.press("Try this puzzle")
    ann.look_into("Menu", "Link to this puzzle")
    ann.press("Show the answer", "Show me")
    expect(ann.button("Play it")).to_be_visible()
    while not ann.state["puzzle"]["verdict"]:
        ann.move("Play it")
    ann.sees("That is the answer")
    ann.go("/puzzles")


@walk("GET /analyse")
def the_analysis_board(reader):
    ann = reader()
    ann.go("/analyse")
    ann.press("Analyse")
    expect(ann.page.get_by_role("alert")).to_be_visible()
    for card in ("7S", "4C", "4D", "4H", "JS"):
        ann.page.locator(f'[data-key="key {card}"]').press("Space")
    ann.press("Pile")
    ann.page.locator('[data-key="key 4S"]').press("Space")
    ann.press("Analyse", "Next move")


@walk("GET /daily", "GET /daily/{day}", f"GET {ROOM}/daily", pace=0)
def the_daily_deal(reader):
    ann = reader()
    ann.go("/room")
    ann.page.locator("#room").fill(CAT)
    ann.field("Your name").fill(ANN)
    ann.press("Open a new room")
    ann.sees("Invite the family")
    room = ann.page.url
    ann.go("/daily")
    ann.press("Play today’s deal")
    ann.dealt()
    for _ in range(3):
        play_round(ann)
        ann.sees("In your seat the expert scored")
    ann.follow("Your result")
    ann.look_into("Share")
    ann.page.goto(f"{room}/daily")


@walk()
def against_bots(reader):
    ann = reader()
    ann.go("/new")
    ann.page.evaluate("localStorage['rummy5000.cutByHand'] = true")
    ann.page.get_by_role("radio", name="1", exact=True).check()
    ann.field("Your name").fill("\u202e")
    ann.press("Deal")
    expect(ann.page.get_by_role("alert")).to_be_visible()
    ann.field("Your name").fill("")
    ann.press("Deal", "Cut here")
    ann.dealt().draw()
    ann.press("Hint")
    expect(ann.note).to_be_visible()
    for key in "1234":
        ann.page.keyboard.press(key)
    ann.look_into("Menu")
    ann.go("/", "/history")
    ann.look_into("Delete the game")


@walk("GET /t/{table_id}/replay", "GET /t/{table_id}/review", "GET /progress", pace=0)
def a_round_left_to_the_bots(reader):
    ann = reader()
    ann.go("/")
    ann.press("Play with friends", "Add a bot", "Deal")
    ann.dealt().from_menu("Players", "Take a break", "Close")
    ann.look_into("The deck checks out")
    table = f"/t/{ann.id}"
    ann.go(f"{table}/replay", f"{table}/review", "/", "/history", "/progress")


@walk("GET /t/{table_id}", "GET /t/{table_id}/scorepad", decks=[DECK, SECOND_DECK])
def two_rounds_with_friends(reader):
    ann, bob, cat = reader(), reader(), reader()
    ann.go("/")
    ann.press("Play with friends")
    expect(ann.field("Invite link")).to_be_visible()
    table = f"/t/{ann.id}"
    cat.go(f"{table}/replay", table)
    bob.go(table)
    bob.field("Your name").fill(BOB)
    bob.press("Join")
    ann.look_into(f"Remove {BOB}")
    ann.field("“Rummy!” calls").select_option("relaxed")
    ann.unfold("More")
    ann.field("Time to call").select_option("60")
    ann.press("Add a bot", "Deal", "Deal anyway")
    cat.press("Take a seat")
    cat.field("Your name").fill(CAT)
    cat.press("Ask for this seat")
    ann.press("No")
    cat.press("OK")

    for dialog in ("Players", "Invite", "Table options"):
        ann.look_into("Menu", dialog)
    bob.press("React", "Well played")
    ann.draw()
    ann.meld("3H 4H 5H 6H 7H")
    ann.discard("KC")
    for player in (ann, bob):
        player.press("Next round")

    bob.draw()
    bob.meld("3H 4H 5H 6H")
    bob.move("Undo")
    bob.meld("3H 4H 5H 6H")
    bob.discard_anyway("7H")
    ann.press("Pass")
    ann.go(f"{table}/scorepad", table)
    ann.from_menu("Finish early", "Ask the table")
    bob.press("Agree", "Rematch")
    cat.follow("Go to the rematch")
    ann.go("/history", "/standings", "/progress")
    ann.sees("Game by game")


@walk("GET /replay", "POST /replay", "GET /replay/{file_id}/replay", "GET /replay/{file_id}/review")
def a_game_file(reader):
    ann = reader()
    ann.go("/replay")
    ann.upload("Game file", "1.rummy", "???")
    ann.press("Open")
    expect(ann.page.get_by_role("alert")).to_be_visible()
    game = write_game(blundered_game()).replace("Ann", ANN).replace("Bob", BOB)
    ann.upload("Game file", "1.rummy", game)
    ann.press("Open", "Next move")
    ann.sees("Missed going out")
    ann.look_into("Moves")
    ann.look_into("Link to this move")
    ann.page.goto(ann.page.url.rpartition("/replay")[0] + "/review")
    ann.sees("The review is complete.")
    ann.page.get_by_role("button", name="Try it again").first.click()
    ann.dealt().press("Hint")
    expect(ann.note).to_be_visible()


@walk("GET /scorepad", "GET /scorepad/{pad_id}", "GET /scorepad/{pad_id}/follow/{key}")
def a_scorepad(reader):
    ann, bob = reader(), reader()
    ann.go("/scorepad")
    for number, name in enumerate((ANN, BOB), start=1):
        ann.page.get_by_role("textbox", name=f"Player {number}").fill(name)
    ann.press("Start scoring", "Share")
    bob.page.goto(ann.field("Read-only link").input_value())
    ann.press("Close", "Score round 1", "Save round")
    ann.page.get_by_role("radio", name="Cards").check()
    ann.page.get_by_role("radio", name="Totals").check()
    for seat, score in enumerate(("42", "100")):
        ann.page.get_by_role("dialog").get_by_role("textbox").nth(seat).fill(score)
    ann.press("Save round", "Let it stand")
    for dialog in ("Change dealer", "Change names", "Change rules", "Carry on online", "Delete"):
        ann.look_into("More", dialog)
    ann.press("More", "Finish early", "Finish")
    bob.sees(f"{BOB} wins")
    ann.go("/scorepad", "/standings", "/history")


@walk("GET /scorepad/import", "POST /scorepad/import/preview")
def a_score_sheet(reader):
    ann = reader()
    ann.go("/scorepad/import")
    ann.upload("Choose a file", "1.csv", f"{ANN},{BOB}\n100,45\n30,?\n50,15\n180,60\n")
    ann.sees("Your sheet")


@pytest.mark.parametrize(
    ("steps", "covered", "settings"),
    [pytest.param(steps, *more, id=steps.__name__) for steps, more in WALKS.items()],
)
def test_nothing_is_left_in_english(steps, covered, reader, untranslated, monkeypatch):
    walked = set()
    answer = Application.answer

    async def note_route(application, request, line=None):
        response = await answer(application, request, line)
        if "text/html" in response.headers.get("Content-Type", "") and response.status != 404:
            walked.add(f"{request.method} {application.find(request.method, request.path)[0].path}")
        return response

    monkeypatch.setattr(Application, "answer", note_route)
    try:
        steps(reader)
    finally:
        assert not untranslated, "\n".join(sorted(untranslated))
    assert covered <= walked


def renders(function):
    """Whether it calls a `page` method, by itself or through another function of the app's."""
    code = function.__code__
    called = [function.__globals__.get(name) for name in code.co_names]
    return "page" in code.co_names or any(
        renders(each)
        for each in called
        if inspect.isfunction(each) and each is not function and ".app." in each.__module__
    )


def test_every_route_that_renders_a_page_is_walked():
    rendering = {
        f"{route.method} {route.path}"
        for route in ROUTES
        if route.needs != "backups" and renders(load(route)[0])
    }
    assert rendering == {route for covered, _ in WALKS.values() for route in covered}


def test_plain_english_is_noticed(reader, untranslated):
    ann = reader()
    ann.go("/")
    ann.page.evaluate("document.querySelector('a').setAttribute('aria-label', 'Left behind')")
    wait_until(lambda: ann.page.evaluate("1") and untranslated)
    assert untranslated == {"Left behind"}


def test_no_style_sheet_holds_a_word():
    words = re.compile(r"""content:[^;]*["'][^"';]*[A-Za-z]{2}[^"';]*["']""")
    assert not [path for path in web.FOLDER.rglob("*.css") if words.search(path.read_text("utf-8"))]
