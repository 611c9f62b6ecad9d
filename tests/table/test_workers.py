"""The expert and hints, which think in other processes."""

import asyncio
import json
import os
from functools import partial
from random import Random
from types import SimpleNamespace

import pytest

from rummy5000.bots import create_bot
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.server.host import ServerHost
from rummy5000.table.ports import Ports
from rummy5000.table.session import thinking
from rummy5000.table.tutor import Tutor
from rummy5000.workers.pool import Pool
from support.servers import PATIENCE
from support.tabletop import HANDS, Tabletop
from support.tutors import parrot


def with_pool(work, size=1):
    async def run():
        pool = Pool(size, queue=0, niceness=0)
        host = SimpleNamespace(pools=SimpleNamespace(live=pool))
        think = partial(ServerHost.run, host, lane="live")
        try:
            ports = Ports(int, think, Random(0), Tutor(parrot), think_ms=250)
            return await work(ports), pool.outcomes
        finally:
            await pool.close()

    return asyncio.run(run())


def experts_turn():
    top = Tabletop.dealt("Ann", bots=["expert", "easy"])
    top.play("Ann", "draw", "discard KC")
    return top, top.table.play.round.view(1)


def test_the_expert_thinks_in_a_worker(monkeypatch):
    monkeypatch.setattr(thinking, "MOVE_SECONDS", PATIENCE)
    top, view = experts_turn()
    (move,), outcomes = with_pool(lambda ports: thinking.bot_moves(top.table, ports, top.commit))
    assert move in map(str, view.legal_moves)
    assert outcomes == {"done": 1}


@pytest.mark.parametrize(("size", "outcome"), [(1, "late"), (0, "refused")])
def test_medium_answers_for_an_expert_that_cannot(monkeypatch, size, outcome):
    monkeypatch.setattr(thinking, "MOVE_SECONDS", 0.001)
    top, view = experts_turn()
    (move,), outcomes = with_pool(
        lambda ports: thinking.bot_moves(top.table, ports, top.commit), size
    )
    assert move == str(create_bot("medium").choose(view))
    assert outcomes == {outcome: 1}
    assert top.table.unrated == ((1, "busy"),)


def hint_for(top, who):
    asked = commands.Hint(type="hint", id="1", at=top.table.position)
    return with_pool(lambda ports: thinking.hint(top.table, who, asked, ports, top.commit))[0]


def test_a_hint_is_made_in_a_worker_from_the_askers_own_view(monkeypatch):
    monkeypatch.setattr(thinking, "HINT_SECONDS", PATIENCE)
    answer = hint_for(Tabletop.dealt("Ann", "Bob", "Cy"), "Ann")
    process, hand = json.loads(answer["steps"][0]["reason"])
    assert process != os.getpid()
    assert sorted(hand) == sorted(HANDS[0].split())
    assert answer["steps"][0]["moves"] == ["draw"]


def test_a_hint_speaks_of_an_offer_to_whoever_may_call():
    top = Tabletop.dealt("Ann", "Bob", "Cy")
    top.play("Ann", "draw", "meld 4H 5H 6H", "discard 7H")
    view = thinking.view_to_advise(top.table, "Cy", top.table.position)
    assert (view.seat, view.phase) == (2, "offer")
    with pytest.raises(Refusal, match="your own discard"):
        thinking.view_to_advise(top.table, "Ann", top.table.position)


def test_a_hint_is_for_the_seat_to_move_at_a_table_that_allows_them():
    top = Tabletop.dealt("Ann", "Bob", "Cy")
    with pytest.raises(Refusal, match="It is Ann’s turn"):
        hint_for(top, "Bob")
    top.do("Ann", "configure", hints=False)
    with pytest.raises(Refusal, match="turned off"):
        hint_for(top, "Ann")
