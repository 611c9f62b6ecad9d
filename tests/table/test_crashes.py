"""Kill the server with SIGKILL at random moments in play.

RUMMY5000_KILLS=100 runs the long form. RUMMY5000_SEED gives other decks, moves and pauses, though
the move on which a kill lands also depends on the machine's speed.
"""

import contextlib
import itertools
import operator
import os
import secrets
import signal
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from random import Random

import pytest
from websockets.exceptions import WebSocketException

from rummy5000.records.game_file import read_game, replay
from rummy5000.table.model.events import Dealt, Played, Shuffled
from support.ledgers import saved_history
from support.servers import PATIENCE, server_process, wait_until

KILLS = int(os.environ.get("RUMMY5000_KILLS", "3"))
SEED = int(os.environ.get("RUMMY5000_SEED", "0"))


class Stubborn:
    """Plays as a browser does: reconnects, and sends an unanswered command again."""

    def __init__(self, player, stop, seed):
        self.player = player
        self.acknowledged = []
        self.resent = 0
        self._stop = stop
        self._rng = Random(seed)
        self._unanswered = None

    def run(self):
        connected, give_up = True, None
        while self._unanswered or not self._stop.is_set():
            try:
                if not connected:
                    self.player.hang_up()
                    self.player.visit()
                    self.resent += self._unanswered is not None
                connected = True
                self._step()
            except (OSError, WebSocketException):
                give_up = time.monotonic() + PATIENCE if connected else give_up
                connected = False
                assert time.monotonic() < give_up, "the server never came back"
                time.sleep(0.05)

    def _step(self):
        if not self._unanswered and (command := self.player.next_command(self._rng)):
            self._unanswered = command[0], {"id": secrets.token_hex(6), **command[1]}
        if not self._unanswered:
            with contextlib.suppress(TimeoutError):
                self.player.receive(timeout=0.2)
            return
        kind, keys = self._unanswered
        if self.player.send(kind, **keys)["type"] == "ok" and kind == "move":
            self.acknowledged.append((keys["at"], tuple(keys["moves"])))
        self._unanswered = None


def check_against_log(people, history):
    steps = [
        (before, event)
        for (_, before), (entry, _) in itertools.pairwise(history)
        for event in entry.events
    ]
    for person in people:
        seat = person.player.state["you"]["seat"]
        saved = [
            (before.position, event.moves)
            for before, event in steps
            if isinstance(event, Played) and event.seat == seat
        ]
        assert saved == person.acknowledged

        for shown in (heard for heard in person.player.heard if heard["type"] == "state"):
            _, table = history[shown["version"] - 1]
            if hand := shown["state"].get("hand"):
                assert tuple(hand) == table.play.round.view(seat).hand
            if promised := shown["state"].get("cut") or shown["state"].get("round"):
                assert promised["hash"] == table.shuffle.hash

    for kind in (Shuffled, Dealt):
        rounds = [len(before.scores) for before, event in steps if isinstance(event, kind)]
        assert rounds == list(range(len(rounds)))


@pytest.mark.timeout(300 + 30 * KILLS)
def test_no_acknowledged_move_is_lost_or_repeated_and_no_round_is_dealt_again(new_database, gather):
    print(f"RUMMY5000_SEED={SEED}")
    rng, stop, database = Random(SEED), threading.Event(), new_database()
    # A game that cannot end, however long the test goes on.
    form = {"bot": "easy", "target": 100_000, "rules": '{"value_ace": 1, "value_wild": 1}'}
    with (
        server_process(database=database, pace=0.002, seed=SEED) as server,
        ThreadPoolExecutor(4) as threads,
    ):
        tables = [
            [
                Stubborn(player, stop, rng.random())
                for player in gather(server, "Ann", "Bob", calls=calls, **form)
            ]
            for calls in ("race", "relaxed")
        ]
        playing = [threads.submit(person.run) for people in tables for person in people]

        def moves():
            for finished in filter(Future.done, playing):
                finished.result()
            return [sum(len(person.acknowledged) for person in people) for people in tables]

        def wait_for_play():
            before = moves()
            wait_until(lambda: all(map(operator.gt, moves(), before)), "every table to move")

        try:
            for _ in range(KILLS):
                wait_for_play()
                time.sleep(rng.uniform(0, 0.4))
                assert server.kill() == -signal.SIGKILL
                server.start()
            wait_for_play()
        finally:
            stop.set()
        for person in playing:
            person.result()
        for people in tables:
            table = people[0].player.table
            check_against_log(people, saved_history(database, table))
            replay(read_game(people[0].player.get(f"/t/{table}/game.rummy").content))
        resent = sum(person.resent for people in tables for person in people)
        print(f"{KILLS} kills, {sum(moves())} moves acknowledged, {resent} commands sent again")
        assert '"error"' not in server.log()
