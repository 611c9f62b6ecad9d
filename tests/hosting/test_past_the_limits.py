"""Each limit as a client meets it: a clear refusal, and no harm to anyone else."""

import asyncio
import contextlib
import dataclasses
import io
import random
import select
import socket
import time
import zipfile

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from rummy5000.server.process import bounds
from rummy5000.server.process.bounds import HEAD_BYTES, UNREAD_BYTES
from rummy5000.server.settings import Limits, Rate
from rummy5000.table.model import state as table_state
from support.evenings import evening_on, my_turn
from support.players import Player
from support.servers import PATIENCE, UNLIMITED, running_server, wait_until


def without_refill():
    """The usual bursts, so that a slow machine meets each limit where a fast one does."""
    usual = {name: getattr(Limits(), name) for name in ("commands", "creations", "wrong_codes")}
    return Limits(**{name: Rate(rate.burst, 0.001) for name, rate in usual.items()})


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.01) as server:
        yield server


def test_a_flood_of_commands_is_refused_and_the_others_play_on():
    with running_server(limits=without_refill()) as server, evening_on(server, server) as evening:
        ann, bob = evening.players
        replies = [bob.send("react", emoji="👍") for _ in range(Limits().commands.burst)]
        assert [replies[0]["type"], replies[-1]["code"]] == ["ok", "too_fast"]
        assert "Slow down" in replies[-1]["reason"]
        ann.do("configure", speed="fast")


def test_new_tables_and_wrong_codes_run_out_even_with_a_new_cookie():
    with running_server(limits=without_refill()) as server, Player(server) as visitor:
        code = visitor.open("/friends").state["table"]["code"]
        for _ in range(Limits().creations.burst - 1):
            assert visitor.post("/friends").status_code == 303
        for _ in range(Limits().wrong_codes.burst):
            assert visitor.post("/join", code=code).headers["location"] == f"/t/{visitor.table}"
            assert "unknown=1" in visitor.post("/join", code="wrong").headers["location"]

        visitor.http.cookies.clear()
        for path, cause in (("/play", "a great many"), ("/join", "too many wrong codes")):
            refusal = visitor.post(path, code=code)
            assert (refusal.status_code, cause in refusal.text) == (429, True)
            assert int(refusal.headers["retry-after"]) > 0


def test_long_names_and_messages_are_refused(server):
    with Player(server) as host, Player(server) as guest:
        assert "at most 24 characters" in host.post("/friends", name="n" * 25).text
        guest.visit(host.open("/friends").table)
        assert "at most 24 characters" in guest.refused("join", name="n" * 25)["reason"]
        guest.post_command("join", name="n" * 5000)
        assert guest.wait_for("refused")["code"] == "too_large"
        guest.post_command("join", name="n" * Limits().message_bytes)
        with pytest.raises(ConnectionClosed, match="1009"):
            guest.wait_for("the end")
        assert len(host.refresh()["seats"]) == 1


def upload(visitor, name, data):
    return visitor.http.post(f"{visitor.server.url}/scorepad/import", files={"file": (name, data)})


def test_a_small_workbook_that_unpacks_to_a_large_one_is_refused(server):
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/workbook.xml", " " * 20_000_000)
    with Player(server) as visitor:
        refusal = upload(visitor, "scores.xlsx", workbook.getvalue())
    assert refusal.status_code == 400
    assert "too much text" in refusal.json()["detail"]


def test_with_the_queue_full_an_upload_is_refused_and_an_expert_still_moves():
    limits = dataclasses.replace(UNLIMITED, queued_searches=0)
    with running_server(limits=limits, pace=0.001) as server, Player(server) as visitor:
        workers, loop = server.host.pools, server.loop
        for pool in (workers.live, workers.background):
            asyncio.run_coroutine_threadsafe(pool.run(time.sleep, PATIENCE, timeout=PATIENCE), loop)

        refusal = upload(visitor, "scores.csv", b"Ann,Bob\n5,10\n")
        assert refusal.status_code == 503
        assert "Try again shortly" in refusal.json()["detail"]

        visitor.open("/new", bot="expert", target=100_000)
        visitor.play_on(random.Random(1), until=lambda _: workers.live.outcomes["refused"] >= 3)
        assert any(event["seat"] == 1 and event["kind"] != "deal" for event in visitor.events)


@contextlib.contextmanager
def watcher_who_never_reads(server, table):
    """Yields the bare socket, and the server's transport at the other end of it."""
    ends, made = [], bounds.BoundedSocket.connection_made
    with socket.socket() as line, pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            bounds.BoundedSocket,
            "connection_made",
            lambda *both: ends.append(both[1]) or made(*both),
        )
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.settimeout(PATIENCE)
        line.connect(("127.0.0.1", server.port))
        line.sendall(
            f"GET /t/{table}/ws HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: Upgrade\r\n"
            f"Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert line.recv(12) == b"HTTP/1.1 101"
        yield line, ends[0]


def test_a_client_that_stops_reading_holds_up_nobody_and_is_dropped(server):
    request = Frame(Opcode.TEXT, b"answered with a whole state").serialize(mask=True)
    with (
        evening_on(server, server, target=100_000) as evening,
        watcher_who_never_reads(server, evening.table) as (line, end),
    ):

        def is_stuck():
            line.sendall(request)
            return end.get_write_buffer_size() > end.get_write_buffer_limits()[1]

        evening.play_until(my_turn)
        wait_until(is_stuck, "the watcher's buffers to fill")
        held = end.get_write_buffer_size()
        evening.play_to("result")
        assert end.get_write_buffer_size() <= held < UNREAD_BYTES

        with contextlib.suppress(ConnectionError):
            line.sendall(request * 300)
        wait_until(lambda: server.host.limits.sockets.count == 2, "the watcher to be dropped")


def test_pongs_do_not_pile_up_for_a_client_that_never_reads_them(server):
    pings = Frame(Opcode.PING, bytes(125)).serialize(mask=True) * 100
    with (
        Player(server) as host,
        watcher_who_never_reads(server, host.open("/friends").table) as (line, end),
    ):
        with contextlib.suppress(ConnectionError):
            line.sendall(pings * (4 * UNREAD_BYTES // len(pings)))
        # Sooner than the kernel or the heartbeat would give up on it.
        wait_until(end.is_closing, "the watcher to be dropped", timeout=20)
        assert host.refresh()["phase"] == "lobby"


@pytest.mark.parametrize(
    ("start", "filler"),
    [
        (b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nCookie: ", b"x"),
        (b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n", b"Small: header\r\n"),
        (b"GET /", b"x"),
    ],
)
def test_a_request_s_head_has_a_limit(server, start, filler):
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(start + filler * (2 * HEAD_BYTES // len(filler)) + b"\r\n\r\n")
        answer = line.recv(1000)
    assert answer.startswith(b"HTTP/1.1 431 ")
    assert answer.endswith(b"The limit is 64 KB.")


@pytest.mark.parametrize(
    "start",
    [
        b"",
        b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nCookie: ",
        b"GET /robots.txt HTTP/1.1\r\nHost: localhost\r\n\r\nGET /",
        b"POST /play HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999\r\n"
        b"Content-Type: application/x-www-form-urlencoded\r\n\r\nname=",
    ],
    ids=["nothing", "a head", "a second request", "a body"],
)
def test_a_request_that_is_never_finished_is_refused(server, monkeypatch, start):
    monkeypatch.setattr(bounds, "REQUEST_SECONDS", 0.2)
    monkeypatch.setattr(bounds, "LINGER_SECONDS", 0.1)
    answer = b""
    with socket.create_connection(("127.0.0.1", server.port), PATIENCE) as line:
        line.sendall(start)
        while start and b" 408 " not in answer:  # a trickle must buy no time
            if select.select([line], [], [], 0.02)[0]:
                answer += line.recv(10_000) or pytest.fail("closed with no answer")
            else:
                line.sendall(b"x")
        with contextlib.suppress(ConnectionResetError):
            while more := line.recv(1000):
                answer += more
    assert answer.endswith(b"The request took too long to arrive.")


def test_an_upload_that_keeps_coming_and_a_quiet_socket_are_given_time(server, monkeypatch):
    def slowly():
        for _ in range(6):
            yield bytes(bounds.BODY_PIECE_BYTES)
            time.sleep(0.25)

    with Player(server) as ann:
        ann.open("/friends")
        monkeypatch.setattr(bounds, "REQUEST_SECONDS", 1)
        ann.visit()
        arrival = ann.http.post(f"{server.url}/doctor", content=slowly()).json()
        assert arrival["received"] == 6 * bounds.BODY_PIECE_BYTES
        assert ann.refresh()["phase"] == "lobby"


def test_heads_within_the_limit_do_not_add_up_on_one_connection(server, ann):
    for _ in range(3):
        large = {"Cookie": "x" * (HEAD_BYTES - 1000)}
        assert ann.http.get(f"{server.url}/robots.txt", headers=large).status_code == 200


def test_a_table_whose_log_is_full_can_only_be_finished(monkeypatch):
    with running_server(pace=0.001) as server, Player(server) as ann:
        ann.open("/new", bot="easy", calls="sharp").until(my_turn)
        monkeypatch.setattr(table_state, "MOST_ENTRIES", ann.version)
        refusal = ann.send("move", at=ann.state["at"], moves=["draw"])
        assert "has reached its limit" in refusal["reason"]
        ann.do("request_finish")
        ann.phase("over")
