"""Puzzles at the table, on a server and in the pocket edition."""

import asyncio
from random import Random

import pytest

from rummy5000.learn.puzzles.choosing import PuzzleForm, next_puzzle, puzzle_table
from rummy5000.learn.puzzles.collection import collection
from rummy5000.learn.puzzles.puzzle import THEMES
from rummy5000.learn.review.faults import FAULTS
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import read_entry, write_entry
from rummy5000.table.opening import opening_entries
from support.memory import MemoryServer
from support.pocket_device import ROOT, Phone
from support.puzzles import steal_puzzle, steal_round
from support.tabletop import Tabletop, as_json

PUZZLES = list(collection().values())
EASIEST = PUZZLES[0]


@pytest.fixture(scope="module")
def server():
    with MemoryServer(pace=0, decks=[steal_round().deck]) as running:
        yield running


def table_for(puzzle, **form):
    top = Tabletop("Ann")
    entries = opening_entries("Ann", puzzle_table(puzzle, PuzzleForm(**form), "Ann"), top.ports)
    top.log = [as_json(write_entry(entry)) for entry in entries]
    top.table = fold(map(read_entry, top.log))
    return top


def verdict(*moves):
    top = table_for(steal_puzzle())
    top.play("Ann", *moves)
    return top.state("Ann")["puzzle"]["verdict"]


@pytest.mark.parametrize("puzzle", PUZZLES[::40], ids=lambda puzzle: puzzle.id)
def test_the_answer_can_be_followed_step_by_step_and_then_the_table_stops(puzzle):
    top = table_for(puzzle, shown=True)
    while step := top.state("Ann")["puzzle"]["step"]:
        top.do("Ann", "move", moves=step["moves"])
    assert top.state("Ann")["puzzle"]["verdict"]["solved"]
    assert top.deadline is None


def test_the_answer_is_kept_back_and_there_is_no_draw_or_help():
    top = table_for(steal_puzzle())
    state = top.state("Ann")
    assert (state["you"]["draw"], state["settings"]["hints"]) == (False, False)
    assert (state["puzzle"]["step"], state["puzzle"]["verdict"]) == (None, None)
    assert "no draw" in str(top.refused("Ann", "move", moves=["draw"]))
    assert "stand in" in str(top.refused("Ann", "stand_in", seat=0, on=True))


@pytest.mark.parametrize(
    "moves",
    [
        ("take 1", "steal 9H m1.3", "meld 3C 3D 7C=3", "discard KS"),
        ("take 2", "steal 9H m1.3", "meld 3D 7C=4D 5D", "discard 6S"),
    ],
)
def test_any_best_turn_is_accepted(moves):
    found = verdict(*moves)
    assert (found["solved"], found["slip"], found["best"]) == (True, None, [])
    assert found["text"] == "You added 110 points, and no turn adds more."


@pytest.mark.parametrize(
    ("moves", "added", "slip"),
    [
        (("take 1", "lay 9H m1", "discard KS"), 5, "It slipped away here: Lay the 9♥ on"),
        (("take 1", "steal 9H m1.3", "lay 7C m1", "discard KS"), 100, "here: Lay the 7♣ on"),
        (("take 1", "discard KS"), 0, "discarded too soon"),
    ],
)
def test_a_wrong_turn_is_shown_what_it_missed(moves, added, slip):
    found = verdict(*moves)
    assert (found["solved"], len(found["best"])) == (False, 4)
    assert found["text"] == f"You added {added} points, of a possible 110."
    assert slip in found["slip"]


def test_nothing_follows_the_turn_though_its_discard_could_be_called():
    top = table_for(steal_puzzle())
    top.play("Ann", "take 1", "discard 9H")
    assert (top.deadline, top.state("Ann")["call"]) == (None, None)
    assert top.refused("Ann", "undo").code == "not_now"


def test_floating_does_not_go_out():
    puzzle = next(each for each in PUZZLES if each.goal == "go_out" and floats_instead(each))
    top = table_for(puzzle)
    top.play("Ann", *puzzle.solution[:-1], floats_instead(puzzle))
    assert top.state("Ann")["puzzle"]["verdict"]["text"] == "There was a way to go out."
    assert top.deadline is None


def floats_instead(puzzle):
    round_ = puzzle.start()
    for move in puzzle.solution[:-1]:
        round_.play(move)
    return next((str(move) for move in round_.legal_moves() if move.kind == "lay"), None)


@pytest.mark.parametrize("theme", ["", "go_out", *THEMES])
def test_the_next_puzzle_keeps_to_the_theme_and_follows_the_rating(theme):
    def chosen(**form):
        return next_puzzle(PuzzleForm(theme=theme, **form), [], Random(1))

    easy, hard = chosen(rating=500), chosen(rating=2000)
    assert easy.rating < hard.rating
    assert all(theme in ("", puzzle.goal, *puzzle.themes) for puzzle in (easy, hard))
    assert chosen(rating=500, seen=easy.id) != easy


def test_each_kind_of_mistake_that_names_a_theme_leads_to_its_puzzles(ann):
    for theme in {fault.theme for fault in FAULTS.values()} - {None}:
        assert f'value="{theme}"' in ann.get(f"/puzzles?theme={theme}").text.split("</header>")[1]
        puzzle = collection()[ann.open("/puzzles", theme=theme).state["puzzle"]["id"]]
        assert theme in (puzzle.goal, *puzzle.themes)


def test_when_a_theme_runs_out_the_one_met_longest_ago_returns():
    floating = [puzzle for puzzle in PUZZLES if "floating" in puzzle.themes][::-1]
    form = PuzzleForm(theme="floating", seen=" ".join(puzzle.id for puzzle in floating))
    assert next_puzzle(form, [], Random(1)) == floating[0]


def test_a_link_leads_to_its_puzzle_which_is_not_listed_as_a_game(ann):
    link = f"/puzzles/{EASIEST.id}"
    assert f'action="{link}"' in ann.get(link).text
    ann.open(link, theme="steal").play(*EASIEST.solution)
    assert (ann.state["puzzle"]["link"], ann.state["puzzle"]["verdict"]["solved"]) == (link, True)
    assert ann.state["table"]["practice"] == "/puzzles?theme=steal"
    assert ann.table not in ann.get("/history").text


def test_bad_addresses_and_forms_are_refused_in_words(ann):
    for answer, words in (
        (ann.get("/puzzles/nothing"), "no such puzzle"),
        (ann.post("/puzzles/own-nothing"), "no such puzzle"),
        (ann.get("/puzzles?theme=nothing"), "no puzzles on that theme"),
        (ann.post("/puzzles", theme="nothing"), "no puzzles on that theme"),
    ):
        assert (answer.status_code, words in answer.text) == (404, True)
    assert ann.post("/puzzles", rating="high").status_code in (400, 422)


def test_a_chance_missed_in_a_game_comes_back_once(ann):
    def none_missed(**form):
        sent_to = ann.post("/puzzles", theme="own", **form).headers["location"]
        return "Nothing new turned up" in ann.get(sent_to).text

    assert none_missed()
    ann.open("/new", bot="easy").until(lambda state: state["you"]["turn"])
    while not ann.state["result"]:  # she draws and discards, and never plays a card
        if ann.state["call"]:
            ann.send("pass", window=ann.state["call"]["window"])
        else:
            idle = [move for move in ann.state["legal"] if move[:4] in ("draw", "disc", "pass")]
            ann.play(idle[-1])
        ann.until(lambda s: s["result"] or s["you"]["turn"] or (s["call"] or {}).get("may_pass"))

    own = ann.open("/puzzles", own="true").state["puzzle"]
    assert (own["id"][:4], own["link"]) == ("own-", None)
    assert ann.open(f"/puzzles/{own['id']}", shown="true").state["puzzle"]["step"]
    assert none_missed(seen=own["id"])
    assert ann.open("/puzzles", own="true", seen=own["id"]).state["puzzle"]["link"]


def test_the_pocket_edition_has_them_too():
    async def solve():
        phone = await Phone.open()
        for address, status in (("?theme=steal", 200), (f"/{EASIEST.id}", 200), ("/nothing", 404)):
            assert (await phone.ask("GET", f"/puzzles{address}")).status == status
        chosen = await phone.ask("POST", "/puzzles", form=[("theme", "steal"), ("own", "true")])
        async with phone.table(chosen.headers["Location"]) as seat:
            puzzle = collection()[seat.state["puzzle"]["id"]]
            for move in puzzle.solution:
                await seat.move(move)
        assert "steal" in puzzle.themes
        assert seat.state["puzzle"]["verdict"]["solved"]
        own = await phone.ask("POST", "/puzzles", form=[("theme", "own")])
        assert own.headers["Location"].startswith(f"{ROOT}/puzzles?theme=own")

    asyncio.run(solve())
