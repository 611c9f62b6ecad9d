"""A person's rating: the measure, which rounds count, and what is kept."""

import html
import json
import re
import subprocess
import sys
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from rummy5000 import Round
from rummy5000.app.learn import progress, ratings
from rummy5000.bots import LEVELS, create_bot, expert_move
from rummy5000.learn.rating.ladder import LADDER, Losses, RatedRound, rating_by_losses, rating_of
from rummy5000.learn.rating.losses import losses_in
from rummy5000.learn.rating.standing import GameSeen, standing
from rummy5000.protocol.refusal import Busy
from rummy5000.table import opening
from rummy5000.table.model.events import Opened
from support.blunders import as_record, blundered_round
from support.commands import environment
from support.memory import MemoryServer
from support.players import Player

LIKE_MEDIUM = RatedRound(("medium",), (200, 200), Losses(own=100, easy=300, medium=100))


@pytest.fixture
def server():
    with MemoryServer() as server:
        yield server


def play_round(player):
    player.play_on(Random(1), until=lambda state: state["phase"] in ("result", "over"))


def standing_of(player):
    found = re.findall(r"event: found\ndata: (.*)", player.get("/rating").text)
    return json.loads(found[-1])


def rated_rounds(player):
    return (standing_of(player)["rating"] or {"rounds": 0})["rounds"]


def test_the_ladder_has_every_level_in_order_and_no_step_of_more_than_60_from_easy_up():
    assert tuple(reversed(LADDER)) == LEVELS
    values, looseness = zip(*LADDER.values(), strict=True)
    assert list(looseness) == sorted(looseness)
    assert all(0 < values[at] - values[at + 1] <= 60 for at in range(list(LADDER).index("easy")))


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bot_in_a_persons_seat_is_placed_at_its_level_at_any_table(level, players):
    losses = []
    for seed in range(4):
        round_, bot = Round.shuffled(players, seed=seed), create_bot(level)
        while (seat := round_.to_move) is not None:
            round_.play(bot.choose(round_.view(seat)))
        seats = [replace(as_record(round_).players[0], name=str(n)) for n in range(players)]
        losses.append(losses_in(as_record(round_, players=tuple(seats)), 0))
    assert rating_by_losses(losses) == pytest.approx(LADDER[level].rating, abs=20)


def test_a_wild_thrown_away_is_a_loss_that_no_bot_would_have():
    own, easy, medium = losses_in(as_record(blundered_round()), 0)
    assert own > 100 + max(easy, medium)


def test_more_rounds_narrow_the_margin_and_results_move_the_rating_a_little():
    few, many = (rating_of([LIKE_MEDIUM] * count) for count in (2, 40))
    assert few.value == many.value == pytest.approx(1500)
    assert few.error > 2 * many.error > 30
    assert 1510 < rating_of([replace(LIKE_MEDIUM, scores=(300, 200))] * 40).value < 1550


@pytest.mark.parametrize("losses", [(0, 0, 0), (5000, 0, 0), (0, 900, 900), (300, 0, 200)])
def test_no_round_throws_a_rating_off_the_ladder(losses):
    assert LADDER["random"].rating <= rating_by_losses([Losses(*losses)]) < 1600


def test_the_next_opponent_is_above_the_best_beaten_and_not_far_below_the_rating():
    assert standing([GameSeen(0)])["next"] == "beginner"
    assert standing([GameSeen(0, beaten="medium"), GameSeen(1, beaten="easy")])["next"] == "strong"
    assert standing([GameSeen(0, beaten="expert")])["beat_them_all"]
    rounds = tuple(replace(LIKE_MEDIUM, scores=(n, n)) for n in range(60))
    assert standing([GameSeen(0, rounds=rounds, beaten="beginner")])["next"] == "steady"


def test_each_round_is_measured_once_and_the_first_page_then_shows_the_rating(server, monkeypatch):
    ann = Player(server)
    assert "data-standing" not in ann.get("/").text
    play_round(ann.open("/new", bot=["easy", "steady"], preset="five-rounds"))
    assert "data-behind" in ann.get("/").text
    found = standing_of(ann)
    assert found["rating"]["rounds"] == 1
    assert found["rating"]["value"] < 1500  # she moves at random
    assert found["practise"]["title"]

    monkeypatch.setattr(progress, "losses_in", None)
    page = ann.get("/").text
    assert "data-behind" not in page
    assert json.loads(html.unescape(re.search("data-standing='(.*?)'", page)[1])) == found
    assert standing_of(ann) == found
    assert rated_rounds(Player(server)) == 0


def test_a_round_with_a_hint_does_not_count_and_the_next_does(server):
    ann = Player(server).open("/new", bot="easy")
    ann.until(lambda state: state["you"]["turn"])
    assert ann.send("hint", at=ann.state["at"])["type"] == "answer"
    play_round(ann)
    assert rated_rounds(ann) == 0
    ann.play_on(Random(1), until=lambda state: state["phase"] == "play")
    play_round(ann)
    assert rated_rounds(ann) == 1


@pytest.mark.parametrize("form", [{"rules": '{"jokers": 2}'}, {"person": "Bob"}])
def test_house_rules_and_a_shared_device_do_not_count(server, form):
    ann = Player(server).open("/new", bot="easy", name="Ann", **form)
    play_round(ann)
    assert rated_rounds(ann) == 0


def test_a_game_from_before_hints_were_recorded_does_not_count(server, monkeypatch):
    monkeypatch.setattr(opening, "Opened", lambda owner, setup, rated: Opened(owner, setup))
    ann = Player(server).open("/new", bot="easy")
    play_round(ann)
    assert rated_rounds(ann) == 0


def test_a_table_is_told_once_when_the_expert_cannot_think_and_the_round_is_not_rated(server):
    run = server.host.run

    async def busy(job, *arguments, **options):
        if job is expert_move:
            raise Busy("No worker.")
        return await run(job, *arguments, **options)

    server.host.run = busy
    ann = Player(server).open("/new", bot="expert")
    play_round(ann)
    told = [event for event in ann.events if "plays as a medium bot" in event["text"]]
    assert len(told) == 1
    assert rated_rounds(ann) == 0


def test_linked_browsers_have_one_rating_which_deleting_a_game_does_not_change(server):
    phone, laptop = Player(server), Player(server)
    for each in (phone, laptop):
        play_round(each.open("/new", bot="easy"))
        assert rated_rounds(each) == 1
    phone.link_to(laptop)
    assert rated_rounds(phone) == rated_rounds(laptop) == 2
    assert phone.post(f"/t/{phone.table}/delete").status_code == 303
    assert rated_rounds(laptop) == 2


def test_what_is_kept_does_not_grow_with_the_games_but_a_win_is_remembered(server):
    async def keep():
        games = ratings.RatedGames(server.host, me, {}, [])
        await games.keep("won", GameSeen(0, beaten="strong"))
        for number in range(1, 60):
            await games.keep(str(number), GameSeen(number, 5, (LIKE_MEDIUM,) * 5))
        return (await ratings.RatedGames.of(server.host, me)).seen

    me = SimpleNamespace(id="ann", ids=("ann",))
    seen = server.run(keep())
    assert (len(seen), standing(seen.values())["next"]) == (41, "expert")


def test_the_first_page_loads_no_numpy_which_a_phone_would_have_to_wait_for():
    code = "import sys, rummy5000.app.history.routes; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], env=environment()).returncode == 0
