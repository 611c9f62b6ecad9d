"""The daily deal on a server and on a phone: one attempt, midnight, secrecy and keeping it."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from io import BytesIO
from itertools import count
from random import Random
from zipfile import ZipFile

import pytest
from websockets.exceptions import ConnectionClosed

from rummy5000.app.host import Host
from rummy5000.app.learn import daily_deals
from rummy5000.learn import daily
from rummy5000.learn.daily import end_of
from rummy5000.protocol.refusal import Busy
from rummy5000.records.game_file import read_game
from support.days import set_time
from support.pocket_device import ROOT, Phone
from support.servers import running_server, wait_until

DAYS = (date(2031, 1, 1) + timedelta(days=2 * n) for n in count())


@pytest.fixture(scope="module")
def server(new_database):
    with running_server(database=new_database(), pace=0) as running:
        yield running


@pytest.fixture
def day(monkeypatch):
    """One that no other test has dealt, in its last second."""
    day = next(DAYS)
    set_time(monkeypatch, f"{day}T23:59:59")
    return day


def turn_the_day(monkeypatch, day):
    set_time(monkeypatch, f"{day + timedelta(days=1)}T00:00:00")


def test_everyone_gets_the_same_cards_and_the_date_does_not_give_them(day, ann, other):
    assert ann.open("/daily").state["hand"] == other.open("/daily").state["hand"]
    assert ann.table != other.table
    ann.play_on(Random(1), until=lambda state: state["phase"] == "result")
    [first] = read_game(ann.get(f"/t/{ann.table}/game.rummy").text).rounds
    assert tuple(first.deck) != daily.shuffle(daily.from_the_date(day))[0]


def test_many_taps_at_once_make_one_table_which_lasts_the_day(day, ann, monkeypatch):
    with ThreadPoolExecutor(6) as tabs:
        [link] = set(tabs.map(lambda _: ann.post("/daily").headers["location"], range(6)))
    assert len(ann.get("/api/tables").json()["tables"]) == 1
    assert ann.post(f"{link}/delete").status_code == 409
    assert "/delete" not in ann.get("/history").text
    turn_the_day(monkeypatch, day)
    assert ann.post(f"{link}/delete").status_code == 303


def test_nothing_of_the_day_reaches_someone_who_has_not_played_it(day, ann, other):
    ann.open("/daily").play_on(Random(1), until=lambda state: state["phase"] == "result")
    assert ann.state["result"]["proof"] is None
    assert ann.get(f"/t/{ann.table}/rounds/2").status_code == 404
    assert ann.refused("hint", at=ann.state["at"])
    for log in (ann.table, daily_deals._day_id(day)):
        for page in ("", "/game.rummy", "/replay", "/review", "/rounds/1", "/missed"):
            assert other.get(f"/t/{log}{page}").status_code == 404, page
        assert other.get(f"/scorepad/{log}/state").status_code == 404
        other.dial(log)
        with pytest.raises(ConnectionClosed):
            other.receive()
    for path in (f"/daily/{day}/scores", "/daily/2031-02-30", "/daily/9999-12-31"):
        assert other.get(path).json()["detail"] == "You did not play that day’s deal."


def test_a_deal_begun_before_midnight_counts_for_its_own_day(day, ann, other, monkeypatch):
    last_second = end_of(day).timestamp() - 1
    monkeypatch.setattr(Host, "now", lambda _: last_second)  # however slow this machine is
    room = ann.post("/rooms", room="Smiths", name="Ann").headers["location"]
    assert other.get(f"{room}/daily").status_code == 404
    other.post(re.search(r"/room/\w+/join/\w+", ann.get(f"{room}/members").text)[0], name="Bob")
    assert 'data-seconds="1"' in ann.get("/daily").text
    hand = ann.open("/daily").state["hand"]
    assert ann.get(f"/daily/{day}/scores").json() == {"you": [], "expert": []}

    turn_the_day(monkeypatch, day)
    assert other.open("/daily").state["hand"] != hand
    sheet = ann.play_on(Random(1))["sheet"]
    assert "one attempt" in ann.refused("rematch")["reason"]

    def complete():
        card = ann.get(f"/daily/{day}/scores").json()
        return len(card["expert"]) == 3 and card

    card = wait_until(complete, "the expert")
    assert card["you"] == [scores[0] for scores in sheet["rounds"]]
    ranks = " ".join(re.sub("<[^>]*>", " ", other.get(f"{room}/daily").text).split())
    today, before = ranks.replace("−", "-").split("The deal before")
    total = sheet["totals"][0]
    assert "Bob Not finished" in today
    assert f"1 Ann {total:,} {total - sum(card['expert']):+,}" in before
    assert "Play today’s deal" in ann.get("/daily").text
    assert "Your result" in ann.get(f"/daily/{day}").text

    with ZipFile(BytesIO(ann.get("/data/rummy5000.zip").content)) as kept:
        assert f'"daily": "{day}"' in kept.read("data.json").decode()
        assert any(name.startswith("games/") for name in kept.namelist())
    ann.post("/data/erase")
    assert "Ann" not in other.get(f"{room}/daily").text


async def start(phone):
    return (await phone.ask("POST", "/daily")).headers["Location"].removeprefix(ROOT)


async def hand_at(phone, link):
    async with phone.table(link) as seat:
        return seat.state["hand"]


def test_phones_agree_on_the_cards_and_a_backup_keeps_the_attempt(day, monkeypatch):
    async def check():
        first, second, new = [await Phone.open() for _ in range(3)]
        assert b"the cards come from the date" in (await first.ask("GET", "/daily")).body
        [link] = set(await asyncio.gather(start(first), start(first)))
        hand = await hand_at(first, link)
        assert hand == await hand_at(second, await start(second))
        assert (await first.ask("POST", f"{link}/delete")).status == 409
        async with first.table(link) as seat:
            await seat.move("draw")

        backup = (await first.ask("POST", "/device/backup", {})).body
        restored = await new.json("POST", "/device/restore", backup)
        assert restored["said"] == "1 game was restored."
        assert len(await hand_at(new, await start(new))) == len(hand) + 1
        damaged = backup.replace(b'{"decks":', b'{"docks":')
        assert (await second.ask("POST", "/device/restore", damaged)).status == 400

        turn_the_day(monkeypatch, day)
        assert await hand_at(second, await start(second)) != hand

    asyncio.run(check())


def test_an_expert_that_cannot_think_is_reported_and_tried_again(day):
    async def check():
        phone, works = await Phone.open(), False

        async def think(_, view, *settings):
            if not works:
                raise Busy("No worker.")
            return str(daily.create_bot("easy").choose(view))

        async def ask():
            answer = await phone.ask("GET", f"/daily/{day}/scores")
            await asyncio.sleep(0.01)
            return answer

        phone.device.think = think
        await start(phone)
        await ask()
        assert json.loads((await ask()).body) == {"detail": "No worker."}
        works = True
        await ask()
        while len(await phone.device.read(f"event/{daily_deals._day_id(day)}")) < 4:
            await ask()
        assert json.loads((await ask()).body) == {"you": [], "expert": []}

    asyncio.run(asyncio.wait_for(check(), 60))
