"""Restoring a backup over games that have gone on differently."""

import asyncio
from random import Random

import pytest

from rummy5000.app.history import standings
from rummy5000.app.learn.studied_games import StudiedGames
from rummy5000.pocket.host import PocketHost
from support.pocket_device import ROOT, Phone


async def play(phone, link, rounds, pick=0):
    """Draws, and discards the card at `pick`, until so many rounds are on the sheet."""
    async with phone.table(link) as you:
        state = you.state

        while len(state["sheet"]["rounds"]) < rounds:
            if state["phase"] == "result":
                await you.send("ready", window=state["at"])
            elif state["call"] and state["call"]["may_pass"]:
                await you.send("pass", window=state["at"])
            elif state["you"]["turn"]:
                await you.send("move", at=state["at"], moves=["draw"])
                for move in (*(f"discard {card}" for card in sorted(state["hand"])[pick:]), "pass"):
                    if (await you.send("move", at=state["at"], moves=[move]))["type"] == "ok":
                        break
            else:
                await you.receive()


async def begin(phone, address, **form):
    answer = await phone.ask("POST", address, form=list(form.items()))
    return answer.headers["Location"].removeprefix(ROOT)


async def carry(source, target):
    backup = (await source.ask("POST", "/device/backup", {})).body
    return (await target.json("POST", "/device/restore", backup))["said"]


async def tables(phone):
    return await phone.host.logs.of_visitor("", "table")


def test_a_game_that_went_two_ways_is_kept_twice_and_its_shared_round_counts_once(monkeypatch):
    counted = []
    rank = standings.standings

    def note_and_rank(*arguments):
        counted.append(rank(*arguments))
        return counted[-1]

    monkeypatch.setattr(standings, "standings", note_and_rank)
    monkeypatch.setattr(PocketHost, "chance", lambda *_: Random(1))

    async def check():
        here, there = await Phone.open(), await Phone.open()
        link = await begin(here, "/new", bot="medium")
        await play(here, link, 1)
        assert await carry(here, there) == "1 game was restored."
        await play(here, link, 2)
        await play(there, link, 2, pick=1)
        await carry(there, here)

        # Each way goes on, and is carried in both directions. Still there are only two.
        await play(there, link, 3)
        assert await carry(there, here) == "1 game was restored."
        [fork] = [log for log in await tables(here) if f"/t/{log.id}" != link]
        await play(here, f"/t/{fork.id}", 4)
        await carry(here, there)
        assert "already" in await carry(there, here)
        for phone in (here, there):
            assert sorted(len(log.summary["scores"]) for log in await tables(phone)) == [2, 4]
            assert "on this device" in (await phone.ask("GET", "/standings")).body.decode()
            assert {len(standing.scores) for standing in counted.pop()} == {5}
            studied = phone.app[StudiedGames].latest(await phone.host.people.identify(""), 10)
            assert sum([len(game.rounds) async for game in studied]) == 5

    asyncio.run(check())


@pytest.mark.parametrize("restored_first", [True, False])
def test_a_daily_deal_keeps_one_attempt_and_every_finished_game(restored_first):
    async def check():
        finished, begun, later = [await Phone.open() for _ in range(3)]
        for phone, rounds in ((begun, 1), (finished, 3), (later, 3)):
            link = await begin(phone, "/daily")
            await play(phone, link, rounds, pick=int(phone is later))
        [attempt] = await tables(finished)
        source, target = (finished, begun) if restored_first else (begun, finished)

        await carry(source, target)
        [kept] = await tables(target)
        assert (kept.id, kept.finished, kept.summary) == (attempt.id, True, attempt.summary)

        for _ in range(2):
            await carry(later, target)
        other, kept = sorted(await tables(target), key=lambda log: "daily" in log.summary)
        assert (kept.summary, "daily" in other.summary) == (attempt.summary, False)
        assert await begin(target, "/daily") == link
        async with target.table(f"/t/{other.id}") as you:
            assert (you.state["phase"], you.state["table"]["daily"]) == ("over", None)

    asyncio.run(check())
