"""The daily deal's table: the terms that everyone plays on."""

from dataclasses import replace
from datetime import date
from functools import partial

import pytest

from rummy5000.app.learn.daily import ranking
from rummy5000.app.learn.daily_deals import Attempt
from rummy5000.app.rooms.model import Member
from rummy5000.bots import create_bot, expert_move
from rummy5000.learn import daily
from rummy5000.records.game_file import read_game, replay, write_game
from rummy5000.table.fold.entries import fold
from rummy5000.table.fold.rounds import scored
from rummy5000.table.model.events import read_entry, write_entry
from rummy5000.table.opening import opening_entries
from rummy5000.table.session.local import run_now
from support.tabletop import Tabletop, as_json

DAY = date(2030, 1, 1)
DEAL = daily.Deal(daily.shuffle(daily.from_the_date(DAY)))


def table_for(seed=0):
    top = Tabletop("Ann", seed=seed)
    entries = opening_entries("Ann", daily.daily_table(DAY, DEAL, "Ann", "Ann"), top.ports)
    top.log = [as_json(write_entry(entry)) for entry in entries]
    top.table = fold(map(read_entry, top.log))
    return top


def play_out(top, choose):
    while not top.table.over:
        call = top.state("Ann")["call"]
        if top.table.phase == "result":
            top.do("Ann", "ready")
        elif top.table.turn == 0:
            top.play("Ann", choose(top.table.play.round.view(0)))
        elif call and call["may_pass"]:
            round_ = top.table.play.round.copy()
            if round_.to_move != 0:  # a bot is nearer to the discarder, and has first say
                top.do("Ann", "call", move=call["options"][0]["move"])
            elif (move := choose(round_.view(0))) == "pass":
                top.do("Ann", "pass")
            else:
                top.do("Ann", "call", move=move)
        else:
            top.fire()
    return top.table


def easy(view):
    return str(create_bot("easy").choose(view))


@pytest.mark.parametrize("choose", [easy, partial(expert_move, seed=0, think_ms=None)])
def test_whoever_plays_as_the_expert_did_scores_what_it_did_whatever_the_tables_chance(choose):
    async def think(view):
        return choose(view)

    deal = DEAL
    while not deal.is_played:
        deal = replace(deal, sheet=(*deal.sheet, tuple(run_now(daily.next_round(deal, think)))))
    assert play_out(table_for(seed=7), choose).scores == deal.sheet


def test_the_date_gives_the_same_cards_in_every_release_and_others_the_next_day():
    assert DEAL.decks[0][:4] == ("5H", "AH", "2D", "AD")
    assert len({*DEAL.decks, *daily.shuffle(daily.from_the_date(date(2030, 1, 2)))}) == 6


def test_there_is_no_undo_or_help_and_only_the_speed_can_change():
    top = table_for()
    take = next(move for move in top.state("Ann")["legal"] if move.startswith("take"))
    top.play("Ann", take)
    state = top.state("Ann")
    assert (state["you"]["undo"], state["settings"]["hints"]) == (None, False)
    assert "no undo" in str(top.refused("Ann", "undo"))
    assert "yourself" in str(top.refused("Ann", "stand_in", seat=0, on=True))
    assert "yourself" in str(top.refused("Ann", "request_finish"))
    for change in ({"hints": True}, {"calls": "race"}, {"turn_seconds": 30}, {"slow": True}):
        assert "only the speed" in str(top.refused("Ann", "configure", speed="fast", **change))
    top.do("Ann", "configure", speed="fast")
    assert top.table.settings.speed == "fast"


def test_a_shared_lead_is_not_played_off():
    top = table_for()
    table = play_out(top, easy)
    assert replay(read_game(write_game(top.record()))).totals == table.totals
    level = tuple(500 - score for score in table.scores[-1])
    tied = scored(replace(table, over=False, scores=table.scores[:-1], totals=level))
    assert (tied.totals, tied.over, tied.winner) == ((500, 500, 500), True, None)


def test_equal_totals_share_a_place_and_the_unfinished_come_last():
    scores = {"Ann": [900], "Bob": [5, 5, 5], "Cat": [0, 0, 15], "Dan": [-5, 0, 0], "Eve": None}
    attempts = [
        (Member(0, name, name), own and Attempt("", own, len(own) == 3))
        for name, own in scores.items()
    ]
    deal = replace(DEAL, sheet=((10, 0, 0), (0, 0, 0), (0, 0, 0)))
    assert [(p.name, p.number, p.margin, p.is_you) for p in ranking(attempts, deal, "Cat")] == [
        ("Bob", 1, 5, False),
        ("Cat", 1, 5, True),
        ("Dan", 3, -15, False),
        ("Ann", None, None, False),
    ]
