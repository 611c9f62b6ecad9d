import asyncio
import json
from pathlib import Path

import pytest

from rummy5000.hosting.scorepads import KIND, Scorepads
from rummy5000.records.score_sheet import ScoreSheet, SheetRound
from rummy5000.records.score_sheet.sheet import MAX_ROUNDS
from rummy5000.scorepad.changes import Finish, Refusal, read_change
from rummy5000.scorepad.pad import MAX_CHANGES, Scorepad, Win
from rummy5000.scorepad.standings import PastGame, standings
from rummy5000.scorepad.view import state_of, summary_of
from rummy5000.storage import Store

FIXTURES = Path(__file__).parents[1] / "fixtures" / "v1"
NAMES = ("Ann", "Bob", "Cy")


def new_pad(names=NAMES, start=None, dealer=0, **rules):
    return Scorepad.from_sheet(ScoreSheet(names, start=start), rules, dealer)


def do(pad, kind, **keys):
    """Changes are known as c0, c1 and so on."""
    return pad.after(read_change({"type": kind, "id": f"c{len(pad.changes)}", **keys}))


def totals(*scores, **keys):
    return {"kind": "totals", "scores": scores, **keys}


def add(pad, *rounds):
    for scores in rounds:
        pad = do(pad, "add", entry=totals(*scores))
    return pad


def test_the_deal_passes_clockwise_and_the_wild_rank_lasts_one_round():
    pad = do(new_pad(dealer=1), "deal", after=None, dealer=2, wild="7")
    assert (pad.dealer, pad.wild) == (2, "7")
    pad = do(pad, "add", entry=totals(5, 10, 15, dealer=2, wild="7"))
    assert (pad.dealer, pad.wild) == (0, None)
    assert add(pad, (5, 5, 5)).dealer == 1
    undone = do(pad, "undo", change="c1")
    assert (undone.dealer, undone.wild) == (2, "7")


def test_an_earlier_round_is_corrected_and_the_correction_undone_and_redone():
    pad = add(new_pad(), (100, 50, 0), (10, 20, 30))
    pad = do(pad, "correct", round="c0", entry=totals(200, 50, 0))
    assert pad.running_totals == [(0, 0, 0), (200, 50, 0), (210, 70, 30)]
    pad = do(pad, "undo", change=pad.done[-1].id)
    assert pad.totals == (110, 70, 30)
    assert (pad.done[-1].id, pad.undone[-1].id) == ("c1", "c2")
    assert add(pad, (5, 5, 5)).undone == []
    assert do(pad, "redo", change="c2").totals == (210, 70, 30)


def test_a_removed_round_comes_back_in_its_place():
    pad = do(add(new_pad(), (5, 0, 0), (10, 0, 0), (15, 0, 0)), "remove", round="c1")
    assert [line.scores[0] for line in pad.lines] == [5, 15]
    assert [line.scores[0] for line in do(pad, "undo", change="c3").lines] == [5, 10, 15]


def test_the_same_undo_from_two_devices_takes_back_one_round():
    pad = add(new_pad(), (5, 0, 0), (10, 0, 0))
    assert do(do(pad, "undo", change="c1"), "undo", change="c1").totals == (5, 0, 0)


def test_a_shared_lead_at_the_target_plays_on_until_one_is_alone_in_front():
    pad = add(new_pad(start=(4900, 4800, 4500)), (100, 200, 0))
    assert (pad.win, pad.over, state_of(pad)["playing_on"]) == (None, False, True)
    assert add(pad, (5, 5, 600)).win == Win(seat=2, after=2)


def test_a_correction_can_take_a_win_away_or_bring_it_forward():
    pad = add(new_pad(target=500), (300, 100, 0), (0, 450, 0))
    assert pad.winner == 1
    assert not do(pad, "correct", round="c1", entry=totals(0, 45, 0)).over
    earlier = do(pad, "correct", round="c0", entry=totals(500, 100, 0))
    assert earlier.win == Win(seat=0, after=1)
    assert summary_of(earlier)["totals"] == (500, 100, 0)


@pytest.mark.parametrize(("scores", "winner"), [((5, 20, 10), 1), ((20, 20, 10), None)])
def test_an_early_finish_goes_to_whoever_leads_alone(scores, winner):
    pad = do(add(new_pad(), scores), "finish")
    assert (pad.over, pad.winner) == (True, winner)


def test_new_rules_add_tapped_rounds_up_again():
    tapped = {"kind": "cards", "wild": "A", "melded": [["A"] * 3, [], []], "left": [[], [], []]}
    pad = do(do(new_pad(), "add", entry=tapped), "rules", rules={"value_wild_ace": 200})
    assert pad.totals == (600, 0, 0)
    assert do(pad, "undo", change="c1").totals == (300, 0, 0)


def test_a_queried_round_counts_and_is_flagged_until_the_scorer_insists():
    pad = add(new_pad(), (42, 0, 0))
    assert pad.totals == (42, 0, 0)
    assert state_of(pad)["rounds"][0].queries
    pad = do(pad, "correct", round="c0", entry=totals(42, 0, 0, insisted=True))
    assert state_of(pad)["rounds"][0].queries == []


TOO_MANY_CARDS = {"kind": "cards", "wild": "2", "melded": [["5"] * 51] * 3, "left": [[]] * 3}


@pytest.mark.parametrize(
    ("kind", "keys", "reason"),
    [
        ("add", {"entry": totals(5, 5)}, "each of the 3 players"),
        ("add", {"entry": totals(5, 5, 5, dealer=3)}, "no seat 3"),
        ("add", {"entry": TOO_MANY_CARDS}, "at most 150 cards"),
        ("correct", {"round": "gone", "entry": totals(5, 5, 5)}, "no longer on the scorepad"),
        ("deal", {"after": None, "dealer": 7, "wild": None}, "no seat 7"),
        ("rename", {"names": ["Ann", "Bob"]}, "has 3 players"),
        ("rename", {"names": ["Ann", "Bob", " ANN "]}, "Two players are called “ANN”"),
        ("rename", {"names": ["Ann", "Bob", "\u200b"]}, "needs a name"),
        ("rename", {"names": ["Ann", "Bob", "c" * 41]}, "at most 40 letters"),
        ("rules", {"rules": {"targit": 100}}, "Did you mean target"),
        ("undo", {"change": "other"}, "never saved"),
    ],
)
def test_a_bad_change_is_refused_with_the_reason(kind, keys, reason):
    with pytest.raises(Refusal, match=reason):
        do(new_pad(), kind, **keys)


def test_a_scorepad_holds_only_so_many_rounds_and_changes():
    full = Scorepad.from_sheet(ScoreSheet(NAMES, (SheetRound((0, 0, 0)),) * MAX_ROUNDS), {})
    with pytest.raises(Refusal, match="1,000 rounds"):
        add(full, (5, 5, 5))
    worn = Scorepad(new_pad().opening, [Finish(id=f"c{n}") for n in range(MAX_CHANGES)])
    with pytest.raises(Refusal, match="2,000 changes"):
        add(worn, (5, 5, 5))


def test_standings_match_names_across_games_and_keep_bots_apart():
    games = [
        PastGame(["Ann", "Max"], [[100, 300], [200, 0]], finished=True, winner=None),
        PastGame(["ANN", "Max"], [[600, 10]], finished=True, winner=0, bots=[None, "easy"]),
        PastGame(["max", "ann"], [[30, 100]], finished=False, winner=None),
        PastGame(["Ann", "Zed"], [], finished=False, winner=None),
    ]
    assert [(s.name, s.bot, s.won, s.games, s.best, s.average) for s in standings(games)] == [
        ("Ann", None, 1, 2, 600, 250),
        ("Max", None, 0, 1, 300, 110),
        ("Max", "easy", 0, 1, 10, 10),
    ]


def test_a_log_from_the_first_version_still_opens(tmp_path):
    lines = (FIXTURES / "scorepad-log.jsonl").read_text(encoding="utf-8").splitlines()

    async def opened():
        async with Store(tmp_path / "old.db") as store:
            owner = await store.visitors.identify("0" * 64)
            log = await store.logs.create(KIND, owner.id, [json.loads(line) for line in lines])
            return (await Scorepads(store.logs).owned(log.id, owner.id)).pad

    pad = asyncio.run(opened())
    assert pad.names == ("Ann", "Zoë")
    assert pad.running_totals == [(1000, 500), (1100, 550), (1420, 565), (1462, 565)]
    assert (pad.rules.target, pad.winner) == (2500, 0)
