"""A busy server answers bursts in order, and puts off collecting garbage."""

import asyncio
import gc
import socket

import pytest

from rummy5000.server.process import garbage
from rummy5000.server.requests.limits import Sockets
from rummy5000.server.settings import Limits
from support.evenings import evening_on, my_turn
from support.servers import running_server, wait_until


def test_a_burst_of_messages_is_answered_in_order_even_if_their_sender_has_gone():
    with running_server() as server, evening_on(server, server) as evening:
        mover = evening.play_until(my_turn)
        sent = [mover.post_command("say", text=f"{number}") for number in range(20)]
        assert [mover.wait_for("ok", "refused")["id"] for _ in sent] == sent

        (other,) = set(evening.players) - {mover}
        mover.post_command("move", at=mover.state["at"], moves=["draw"])
        mover.socket.socket.shutdown(socket.SHUT_WR)
        wait_until(lambda: other.refresh()["board"]["step"] == "play", "the last move")


@pytest.mark.anyio
@pytest.mark.parametrize("anyio_backend", ["asyncio"])
async def test_a_collection_waits_until_half_the_sockets_have_closed(anyio_backend, monkeypatch):
    monkeypatch.setattr(garbage, "LEAST_CLOSED", 1)
    monkeypatch.setattr(garbage, "LOOK_SECONDS", 0.001)
    collections = []
    monkeypatch.setattr(gc, "collect", lambda: collections.append(sockets.count))
    sockets = Sockets(Limits())
    for _ in range(10):
        sockets.enter("client")
    garbage.collect_after_leavers(sockets, 0)
    for _ in range(10):
        sockets.leave("client")
        await asyncio.sleep(0.005)
    assert collections == [4, 1]
