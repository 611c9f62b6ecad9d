"""Slow games that are followed from the first page alone, whatever becomes of host and server."""

import asyncio

from rummy5000.app.games import slow_games, uptime
from rummy5000.bots import create_bot
from support.relatives import agree, front_page, play_until, sit_down

HOUR, DAY = 3600, 86400


def pass_days(server, days):
    """With the server up all along, as its mark in the store says."""
    for _ in range(24):
        server.host.offset += days * HOUR
        server.run(server.host.logs.touch(uptime.LOG))
        server.turn(5)


def go_away(*players):
    for player in players:
        player.hang_up()
    players[0].server.turn(60)


def test_the_first_page_follows_a_game_from_its_invitation_to_its_result(server, family):
    ann, bob, cyd = family
    ann.open(f"{ann.room}/tables", pace="slow")
    assert "With Ann You are invited" in front_page(cyd)
    cyd.post(f"/t/{ann.table}/decline")
    assert "You are invited" not in front_page(cyd) + cyd.reads()

    sit_down(ann, "slow", Bob=bob)
    ann.until(lambda state: state["you"]["turn"])
    assert "Your turn" in front_page(ann)
    assert "Ann to play" in front_page(bob)
    assert "Waiting for you" not in front_page(bob)
    bob.do("request_finish")
    go_away(bob)
    assert "A question for you" in front_page(ann)
    agree(ann.visit())
    ann.phase("over")
    assert "Waiting for you" not in front_page(ann)
    assert "Ended while you were away" in front_page(bob)
    bob.visit()
    assert "Waiting for you" not in front_page(bob)

    ann.visit(ann.do("rematch")["table"])
    assert "You are invited" in front_page(bob)
    bob.post(f"/t/{ann.table}/decline")
    assert (len(ann.refresh()["seats"]), "invited" in front_page(bob)) == (1, False)


def test_a_turn_is_shown_however_many_games_came_since(family):
    ann, bob, _ = family
    table = sit_down(ann, "slow", Bob=bob)
    ann.until(lambda state: state["you"]["turn"])
    for _ in range(35):
        ann.send_form("/scorepads", member=[1, 2])
    assert table in ann.get("/").text
    assert table in ann.get(ann.room).text


def test_the_others_can_agree_on_a_new_host_once_the_game_has_stood_still(server, family):
    ann, bob, cyd = family
    sit_down(ann, "slow", Bob=bob, Cyd=cyd)
    assert "three days" in bob.refused("act_as_host")["reason"]
    go_away(*family)
    pass_days(server, 3.01)
    bob.visit().do("act_as_host")
    agree(ann.visit(), yes=False)
    bob.do("act_as_host")
    assert not bob.state["you"]["host"]
    agree(cyd.visit())
    bob.until(lambda state: state["you"]["host"])
    bob.do("remove", seat=0, name="Ann")
    bob.until(lambda state: state["you"]["turn"])


def test_someone_left_alone_becomes_host_after_a_week_of_silence(server, family):
    ann, bob, _ = family
    sit_down(ann, "slow", Bob=bob)
    go_away(ann, bob)
    pass_days(server, 3.01)
    bob.visit().do("act_as_host")
    go_away(bob)
    pass_days(server, 6.9)
    assert not bob.visit().state["you"]["host"]
    go_away(bob)
    pass_days(server, 0.2)
    assert bob.visit().state["you"]["host"]


def test_an_outage_is_added_to_the_time_for_a_turn(server, family):
    ann, bob, _ = family
    sit_down(ann, "slow", Bob=bob)
    ann.do("configure", turn_days=1)
    ends = ann.until(lambda state: state["you"]["turn"])["turn_ends"]
    go_away(ann, bob)
    pass_days(server, 0.7)
    server.stop()
    server.host.offset += 8 * HOUR
    server.start()
    server.turn(120)
    state = ann.visit().state
    assert state["you"]["turn"]
    assert 0 <= (state["turn_ends"] - ends) / 1000 - 8 * HOUR < 240
    go_away(ann)
    pass_days(server, 0.33)
    assert "Your turn" in front_page(bob)


def test_a_clock_that_is_set_back_freezes_no_table(server, browser):
    live, slow = browser().open("/play"), browser().open("/new", bot="easy", pace="slow")
    for player in (live, slow):
        player.until(lambda state: state["you"]["turn"])
    for player in (live, slow):
        while player.state["you"]["turn"]:
            player.play(player.state["legal"][-1])
    slow.hang_up()
    server.host.offset -= DAY
    server.turn(20)
    assert "Your turn" in front_page(slow)
    play_until([live], lambda state: state["you"]["turn"])
    assert server.loop.time() < 120


def test_games_of_bots_alone_take_turns_with_a_game_that_a_person_waits_for(server, browser):
    thinking = asyncio.Lock()

    async def run(job, view, *arguments, **how):
        async with thinking:  # one worker, which takes a quarter of a second
            await asyncio.sleep(0.25)
        return str(create_bot("medium").choose(view))

    server.host.run = run
    for _ in range(2 * slow_games.TABLES_AT_ONCE):
        idle = browser().open("/new", bot=["expert"] * 7, pace="slow")
        idle.do("stand_in", seat=0, on=True)
        idle.hang_up()
    server.turn(5)
    ann = browser()
    ann.post("/new", bot="easy", pace="slow", dealer=0)
    server.turn(8)
    assert "Your turn" in front_page(ann)
