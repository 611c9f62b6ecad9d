import asyncio
import json
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from rummy5000.app.scorepads.store import Scorepads
from rummy5000.records.score_sheet import ScoreSheet, SheetRound
from rummy5000.records.score_sheet.sheet import MAX_ROUNDS
from rummy5000.scorepad.changes import Finish, Refusal, read_change
from rummy5000.scorepad.pad import MAX_CHANGES, ScoredAlready, Scorepad, Win
from rummy5000.scorepad.view import patch_of, state_of, summary_of
from rummy5000.storage.store import Store

FIXTURES = Path(__file__).parents[1] / "fixtures"
NAMES = ("Ann", "Bob", "Cy")


def new_pad(names=NAMES, start=None, dealer=0, **rules):
    return Scorepad.from_sheet(ScoreSheet(names, start=start), rules, dealer)


def do(pad, kind, **keys):
    """Changes are known as c0, c1 and so on."""
    return pad.after(read_change({"type": kind, "id": f"c{len(pad.changes)}", **keys}))


def totals(*scores, **keys):
    return {"kind": "totals", "scores": scores, **keys}


def running_totals(pad):
    return [pad.totals_after(played) for played in range(len(pad.lines) + 1)]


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
    assert running_totals(pad) == [(0, 0, 0), (200, 50, 0), (210, 70, 30)]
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


def test_undo_offers_a_wild_rank_or_a_dealer_before_the_round_that_came_earlier():
    pad = do(add(new_pad(), (5, 0, 0)), "deal", after="c0", dealer=1, wild="7")
    pad = do(pad, "deal", after="c0", dealer=2, wild="7")
    assert [(step["dealer"], step["wild"]) for step in state_of(pad)["done"][1:]] == [
        (1, None),
        (1, "7"),
    ]
    for left in [(1, "7"), (1, None)]:
        pad = do(pad, "undo", change=state_of(pad)["done"][-1]["edit"].id)
        assert (pad.dealer, pad.wild, pad.totals) == (*left, (5, 0, 0))
    assert do(pad, "redo", change=state_of(pad)["undone"][-1].id).wild == "7"


def test_a_round_that_was_saved_elsewhere_is_refused_until_that_one_is_taken_back():
    pad = do(new_pad(), "add", entry=totals(5, 0, 0), follows="")
    pad = do(pad, "add", entry=totals(10, 0, 0), follows="c0")
    for stale, follows, taken in [
        (pad, "", "c0"),
        (pad, "c0", "c1"),
        (do(pad, "remove", round="c0"), "c0", "c1"),
    ]:
        with pytest.raises(ScoredAlready) as refused:
            do(stale, "add", entry=totals(20, 0, 0), follows=follows)
        assert (refused.value.line.id, refused.value.scores) == (taken, (20, 0, 0))
    undone = do(pad, "undo", change="c1")
    for follows in ("c0", "c1"):
        assert do(undone, "add", entry=totals(20, 0, 0), follows=follows).totals == (25, 0, 0)


def test_a_game_of_so_many_rounds_ends_after_the_last_unless_the_lead_is_shared():
    pad = add(new_pad(rounds=2), (50, 0, 0))
    assert not pad.over
    assert add(pad, (0, 55, 0)).win == Win(seat=1, after=2)
    tied = add(pad, (0, 50, 0))
    assert (tied.over, state_of(tied)["playing_on"]) == (False, True)
    assert add(tied, (0, 0, 60)).win == Win(seat=2, after=3)


def test_a_game_that_moved_online_takes_no_change_but_the_undo_of_that():
    pad = do(add(new_pad(), (5, 0, 0)), "online", table="somewhere")
    assert (pad.closed, pad.over) == (True, False)
    for kind, keys in [("add", {"entry": totals(5, 5, 5)}), ("undo", {"change": "c0"})]:
        with pytest.raises(Refusal, match="moved to an online table"):
            do(pad, kind, **keys)
    assert not do(pad, "undo", change="c1").closed


def random_change(pad, rng):
    entry = rng.choice(
        [
            totals(*(rng.choice([0, 5, 42]) for _ in NAMES)),
            {"kind": "cards", "wild": "A", "melded": [["A"], [], []], "left": [[]] * 3},
        ]
    )
    choices = [
        *[("add", {"entry": entry})] * 3,
        ("rename", {"names": rng.sample(NAMES, 3)}),
        ("rules", {"rules": {"value_wild_ace": rng.choice([100, 200])}}),
        *(("undo", {"change": edit.id}) for edit in pad.done[-2:]),
        *(("redo", {"change": edit.id}) for edit in pad.undone[-1:]),
    ]
    if pad.lines:
        round_id = rng.choice(pad.lines).id
        choices += [
            ("remove", {"round": round_id}),
            ("correct", {"round": round_id, "entry": entry}),
        ]
    kind, keys = rng.choice(choices)
    return do(pad, kind, **keys)


def test_a_patch_brings_any_earlier_version_to_what_a_fresh_reading_of_the_log_gives():
    rng, versions = Random(1), [new_pad()]
    for _ in range(200):
        pad = random_change(versions[-1], rng)
        versions.append(pad)
        earlier = rng.choice(versions[-6:])
        patch = patch_of(pad.at(earlier.version), pad)
        outdated = {*patch["removed"], *(change["round"].id for change in patch["changed"])}
        lines = [line for line in earlier.lines if line.id not in outdated]
        for change in patch["changed"]:
            lines.insert(change["place"], change["round"])
        assert lines == Scorepad(pad.opening, pad.changes).lines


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


def opened(fixture, tmp_path):
    lines = (FIXTURES / fixture).read_text(encoding="utf-8").splitlines()

    async def load():
        async with Store(tmp_path / "old.db") as store:
            owner = await store.people.identify("0" * 64)
            log = await store.logs.create(
                "scorepad", owner.id, [json.loads(line) for line in lines]
            )
            return (await Scorepads(SimpleNamespace(host=store)).readable(log.id, owner)).pad

    return asyncio.run(load())


def test_a_log_from_the_first_version_still_opens(tmp_path):
    pad = opened("v1/scorepad-log.jsonl", tmp_path)
    assert pad.names == ("Ann", "Zoë")
    assert running_totals(pad) == [(1000, 500), (1100, 550), (1420, 565), (1462, 565)]
    assert (pad.rules.target, pad.winner) == (2500, 0)


def test_a_log_with_named_rules_an_undone_deal_and_a_move_online_still_opens(tmp_path):
    pad = opened("v2/scorepad-log.jsonl", tmp_path)
    assert (pad.totals, pad.rules_name, pad.rules.rounds) == ((1100, 550), "Monday", 4)
    assert (pad.dealer, pad.wild) == (1, None)
    assert (pad.opening.from_table, pad.table) == ("a" * 20, "b" * 20)
