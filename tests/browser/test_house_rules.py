"""The rules page, the editor and the picker, on a phone."""

import re

import pytest
from playwright.sync_api import expect

from rummy5000 import Rules
from rummy5000.engine.rules.options import OPTIONS
from rummy5000.records.rules_file import load_rules
from rummy5000.records.rules_link import read_query, rules_link
from support.servers import running_server, wait_until
from support.table_screen import TableScreen

# The rules that make the longest rules page.
WORDIEST = Rules(
    **{key: option.most for key, option in OPTIONS.items() if option.kind == "number"}
    | {"value_low_ace": 999, "value_wild_ace": 999, "deal_faces": [11, 12, 13], "jokers": 2}
    | {"packs": 2, "wild_from": "extra_card", "always_wild": ["J", "Q"], "set_limit": True}
    | {"all_wild_melds": False, "stolen_wild": "keep", "steal_credit": "thief", "deduct_hand": True}
    | {"caller_may_meld": True, "after_rummy": "caller", "stock_out": "first_pass"}
    | {"wild_back": False, "throw_back": True, "discarder_may_call": True}
    | {"upcard_counts": True, "last_turns": "first_lap", "customs": "Tea for all. " * 23}
)


@pytest.fixture(scope="module")
def server():
    with running_server() as server:
        yield server


class Editor:
    def __init__(self, page):
        self.page = page
        self.status = page.locator(".editor").get_by_role("status")
        self.differences = page.get_by_role("region", name="Different from standard")
        self.name = page.get_by_label("Name these rules")
        self.link = page.get_by_label("Link to these rules")

    def open(self, server, query=""):
        self.page.goto(f"{server.url}/rules/edit{query}")
        return self.ready()

    def ready(self):
        expect(self.page.locator(".editor:not([inert])")).to_be_visible()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def rule(self, key):
        return self.page.locator(f"fieldset[data-key={key}]")

    def choose(self, key, label):
        """By keyboard: the answer to the last change may move the fields under a finger."""
        self.rule(key).get_by_label(str(label), exact=True).press("Space")

    def type(self, key, text):
        self.rule(key).get_by_role("textbox").fill(text)

    def unfold(self):
        """By keyboard: scrolling brings the next fold under a finger, which makes a double tap."""
        for summary in self.page.locator(".editor details:not([open]) summary").element_handles():
            summary.press("Enter")

    def holds(self, rules, name=""):
        expect(self.link).to_have_value(re.compile(f"{re.escape(rules_link(rules, name))}$"))

    def import_file(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.button("Import a file").tap()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_every_rule_can_be_changed_in_the_editor(server, phone, check_page):
    editor = Editor(phone).open(server)
    expect(editor.status).to_have_text("No changes")
    expect(editor.rule("packs")).to_be_hidden()
    editor.unfold()
    expect(editor.rule("value_joker").get_by_role("textbox")).to_be_disabled()
    expect(editor.rule("value_joker")).to_contain_text("There are no jokers.")
    expect(editor.rule("rounds").get_by_role("button", pressed=True)).to_have_text("None")
    check_page(phone)
    editor.rule("jokers").get_by_label("Two", exact=True).tap()
    editor.holds(Rules(jokers=2))

    wanted = WORDIEST.replace(top_discard="meld", last_card="out", going_out_bonus=False)
    for key, value in wanted.changes().items():
        option = OPTIONS[key]
        if option.kind == "choice":
            editor.choose(key, option.ways[option.values.index(value)].label)
        elif option.kind == "number":
            editor.type(key, f"{value:,}")
    editor.type("customs", wanted.customs)
    for face, count in zip(("Jack", "Queen", "King"), wanted.deal_faces, strict=True):
        editor.rule("deal_faces").get_by_role("textbox", name=face).fill(str(count))
    editor.choose("always_wild", "jacks")
    editor.choose("always_wild", "queens")
    expect(editor.rule("always_wild").get_by_label("kings")).to_be_disabled()
    editor.holds(wanted)
    expect(editor.differences).to_contain_text("the cards can run out during the deal")

    editor.choose("steal", "Never")
    editor.choose("rummy_call", "No")
    # These grey others out, so they come last.
    family = {"twos": False, "runs": False, "one_wild": True, "pickup_pair": True}
    for key, label in zip(
        family, ("Left out", "Only sets", "At most one", "Hold a pair"), strict=True
    ):
        editor.choose(key, label)
    wanted = wanted.replace(steal="off", rummy_call=False, **family)
    assert set(wanted.changes()) == set(OPTIONS)
    editor.holds(wanted)
    phone.reload()
    editor.ready().holds(wanted)


def test_a_few_questions_end_on_the_nearest_preset_and_its_differences(server, phone, check_page):
    editor, dialog = Editor(phone).open(server), phone.get_by_role("dialog")
    editor.button("Answer 8 quick questions").click()
    expect(dialog.get_by_role("heading", name="Do you play runs?")).to_be_focused()
    check_page(phone)
    for answer in (
        *("Sets and runs", "Back", "Only sets", "All but the 2s", "Five cards in all"),
        *("Any number", "Hold a pair", "You go out", "Not sure", "At 2,500 points"),
    ):
        dialog.get_by_role("button", name=answer, exact=True).press("Enter")
    expect(dialog.get_by_role("heading", level=3)).to_have_text("2500 Rummy rules")
    differences = dialog.get_by_role("list").first.get_by_role("listitem")
    expect(differences).to_have_text(["A new meld may start with more than one wild."])
    editor.button("Start from these").click()
    editor.holds(Rules.preset("twenty-five-hundred").replace(one_wild=False))


def test_from_a_preset_to_a_saved_set_a_link_and_a_game(server, phone, new_page):
    editor, name = Editor(phone).open(server), "<b>Zoë’s</b> & Gran’s"
    editor.button("Double aces").tap()
    expect(editor.differences).to_contain_text("When aces are wild, each scores 200 points.")
    editor.button("2,500").tap()
    editor.choose("steal", "Exact card")
    expect(editor.status).to_have_text("3 changes")
    editor.button("Back to standard: Stealing wilds").tap()
    expect(editor.rule("steal").get_by_label("Either end")).to_be_checked()
    editor.name.fill(name)
    editor.button("Save").tap()
    expect(editor.button(name)).to_have_attribute("aria-pressed", "true")

    cousin = new_page()
    cousin.goto(editor.link.input_value())
    expect(cousin.get_by_role("heading", level=1)).to_have_text(name)
    expect(cousin.locator("mark").first).to_contain_text("The game is played to 2,500 points.")

    table = TableScreen(phone)
    editor.button("Play by these rules").tap()
    expect(phone.get_by_label("House rules").locator(":checked")).to_have_text(name)
    table.press("Deal")
    expect(table.hand).to_be_visible()
    assert table.state["rules"]["changes"] == {"target": 2500, "value_wild_ace": 200}


def test_a_shared_link_is_saved_and_its_name_goes_to_a_table_and_a_scorepad(
    server, phone, check_page
):
    link, page = f"{server.url}/rules?name=Sunday&target=2500", Editor(phone)
    chosen = phone.get_by_label("House rules").locator(":checked")
    phone.goto(link)
    page.button("Play with friends").click()
    expect(chosen).to_have_text("Sunday")

    phone.goto(link)
    page.button("Save").click()
    saved = phone.get_by_role("navigation", name="Your saved rules").get_by_role("link")
    expect(saved).to_have_text(["Sunday"])
    check_page(phone)

    phone.goto(link.replace("2500", "2000"))
    phone.get_by_role("link", name="Keep score").click()
    expect(chosen).to_have_text("Sunday (not saved)")
    phone.get_by_label("House rules").select_option(label="Sunday")
    for number, name in enumerate(["Ann", "Bob"], start=1):
        phone.get_by_role("textbox", name=f"Player {number}").fill(name)
    page.button("Start scoring").click()
    expect(phone.get_by_role("link", name="Sunday")).to_have_attribute(
        "href", "/rules?name=Sunday&target=2500"
    )


def test_a_preset_asks_before_it_replaces_rules_that_are_not_saved(server, phone):
    editor = Editor(phone).open(server)
    editor.button("2,500").click()
    editor.button("Five rounds").click()
    editor.button("Keep editing").click()
    editor.holds(Rules(target=2500))
    editor.button("Five rounds").click()
    editor.button("Drop them").click()
    editor.holds(Rules(rounds=5))
    editor.button("Quick").click()
    editor.holds(Rules.preset("quick"))


def test_replacing_or_deleting_a_saved_set_asks_first(server, phone):
    editor = Editor(phone).open(server, "?name=Sunday&target=2000")
    editor.button("Save").tap()
    expect(editor.button("Sunday")).to_be_visible()
    editor.button("1,500").tap()
    editor.button("Save").tap()
    editor.button("Cancel").tap()
    editor.button("Sunday").tap()
    editor.holds(Rules(target=2000), "Sunday")

    editor.button("Delete Sunday").tap()
    editor.button("Delete").tap()
    expect(editor.button("Sunday")).to_have_count(0)


def test_bad_and_impossible_rules_are_refused_with_the_reason(server, new_page, check_page):
    page = new_page(color_scheme="dark")
    editor = Editor(page).open(server, "?value_high=0&value_ace=0&value_wild=0&value_wild_ace=0")
    editor.type("target", "50")
    editor.button("Export").tap()
    reason = "“Play to” must be a whole number from 100 to 100000."
    expect(editor.rule("target").get_by_text(reason)).to_be_in_viewport()
    expect(editor.rule("target").get_by_role("textbox")).to_be_focused()
    expect(editor.link).to_have_value("")
    check_page(page)

    editor.type("target", "500")
    editor.unfold()
    editor.type("value_low", "0")
    expect(editor.status).to_have_text("No card scores anything, so nobody could ever reach 500.")
    expect(editor.button("Play by these rules")).to_be_hidden()


def test_a_file_goes_out_and_comes_back_and_a_bad_one_changes_nothing(server, phone):
    rules = Rules(jokers=1, always_wild=["2"])
    editor = Editor(phone).open(server, rules_link(rules, "Café rules", page=""))
    with phone.expect_download() as download:
        editor.button("Export").tap()
    assert download.value.suggested_filename == "Café rules.toml"
    assert load_rules(download.value.path()).rules == rules

    editor.button("Quick").tap()
    editor.button("Drop them").click()
    editor.holds(Rules(target=1500))
    editor.import_file("ours.toml", b"target = 2500\r\njokres = 2\r\n")
    expect(phone.get_by_role("alert")).to_have_text(
        "ours.toml was not imported. Line 2: There is no house rule 'jokres'. Did you mean jokers?"
    )
    editor.holds(Rules(target=1500))
    editor.import_file("ours.toml", download.value.path().read_bytes())
    editor.holds(rules, "Café rules")
    expect(phone.get_by_role("alert")).to_have_count(0)


def test_the_set_up_page_edits_rules_for_its_number_of_players(server, phone, check_page):
    editor = Editor(phone)
    phone.goto(f"{server.url}/new")
    editor.button("Change the rules").tap()
    editor.ready().unfold()
    editor.choose("packs", "One")
    check_page(phone)
    editor.button("Use these rules").tap()
    expect(phone.get_by_role("dialog")).to_have_count(0)
    expect(phone.get_by_text("There is one pack")).to_be_visible()

    phone.get_by_role("radio", name="5").tap()
    expect(phone.get_by_role("alert")).to_have_text("One pack serves up to four players, not 6.")
    assert not phone.locator("#setup").evaluate("form => form.checkValidity()")
    editor.button("Change the rules").tap()
    expect(editor.ready().status).to_have_text("One pack serves up to four players, not 6.")
    editor.choose("packs", "Two")
    editor.button("Use these rules").tap()

    table = TableScreen(phone)
    expect(phone.get_by_text("There are two packs").filter(visible=True)).to_have_count(1)
    table.press("Deal")
    expect(table.hand).to_be_visible()
    assert table.state["rules"]["changes"] == {"packs": 2}


def test_a_host_changes_the_rules_in_the_lobby_and_they_reach_the_rules_page(server, phone):
    table, editor = TableScreen(phone), Editor(phone)
    phone.goto(server.url)
    table.press("Play with friends")
    expect(phone.get_by_label("Your name")).to_be_in_viewport(ratio=1)
    phone.get_by_label("House rules", exact=True).select_option("Penalty")
    table.until(lambda state: state["rules"]["preset"] == "penalty")
    editor.button("Change the rules").tap()
    editor.ready().choose("jokers", "Two")
    table.press("Close", "Drop them")
    expect(phone.get_by_role("dialog")).to_have_count(0)
    editor.button("Change the rules").tap()
    editor.ready().choose("last_card", "You go out")
    phone.keyboard.press("Escape")
    table.press("Keep editing")
    editor.button("Use these rules").tap()
    state = table.until(lambda state: "last_card" in state["rules"]["changes"])
    assert "jokers" not in state["rules"]["changes"]
    assert read_query(state["rules"]["link"].partition("?")[2]).rules.deduct_hand

    phone.goto(server.url + state["rules"]["link"])
    expect(phone.locator("mark")).to_have_count(3)
    expect(phone.get_by_role("heading", name="Floating")).to_have_count(0)


def test_the_longest_rules_fit_a_phone_and_print_on_one_page(server, phone, check_page):
    phone.context.add_init_script("window.print = () => { window.printed = true; }")
    rules = WORDIEST.replace(twos=False, one_wild=True, pickup_pair=True)
    editor = Editor(phone).open(server, rules_link(rules, "W" * 60, page=""))
    with phone.expect_popup() as popup:
        editor.button("Print").tap()
    page = popup.value
    wait_until(lambda: page.evaluate("window.printed"), "the print dialog")
    check_page(page)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 1
