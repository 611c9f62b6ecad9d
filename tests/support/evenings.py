"""People at one table, on any servers, who note each move that they are told was saved."""

import asyncio
import contextlib
import random
import time

from rummy5000.storage.store import Store
from rummy5000.table.model.events import Played, read_entry
from support.players import Player
from support.servers import PATIENCE

NAMES = ("Ann", "Bob", "Cyd", "Dee")


def stored_events(database, table):
    async def read():
        async with Store(database) as store:
            return await store.logs.read(table)

    return [event for stored in asyncio.run(read()) for event in read_entry(stored).events]


class Evening:
    def __init__(self, players):
        self.players = players
        self.table = players[0].table
        self.acknowledged = []
        self._rng = random.Random(1)

    def play_until(self, condition):
        """Everyone plays until someone's state meets the condition. Returns that player."""
        give_up = time.monotonic() + PATIENCE
        while time.monotonic() < give_up:
            idle = True
            for player in self.players:
                if condition(player.refresh()):
                    return player
                if command := self.next_command(player):
                    self.send(player, command)
                    idle = False
            time.sleep(0.005 * idle)
        raise AssertionError(f"the game stands still: {self.players[0].state['prompt']}")

    def play_to(self, phase):
        self.play_until(lambda state: state["phase"] == phase)
        for player in self.players:
            player.phase(phase)

    def next_command(self, player):
        """With an id, so that it can be sent again."""
        if command := player.next_command(self._rng):
            return {"kind": command[0], "id": f"{self._rng.getrandbits(64)}", **command[1]}
        return None

    def send(self, player, command):
        reply = player.send(**command)
        if reply["type"] == "ok" and command["kind"] == "move":
            self.acknowledged.append((player.state["you"]["seat"], *command["moves"]))
        return reply

    def saved(self, database):
        """People's moves in the table's log, in the form of `acknowledged`."""
        played = (e for e in stored_events(database, self.table) if isinstance(e, Played))
        return [(event.seat, *event.moves) for event in played if not event.by_bot]


@contextlib.contextmanager
def evening_on(*servers, **form):
    """One person on each server, the first as host. The cards are shuffled, but not yet cut."""
    with contextlib.ExitStack() as stack:
        host, *guests = players = [stack.enter_context(Player(server)) for server in servers]
        host.open("/friends", name=NAMES[0], **form)
        for guest, name in zip(guests, NAMES[1:], strict=False):
            guest.visit(host.table).do("join", name=name)
        for player in players:
            player.until(lambda state: not any(seat["away"] for seat in state["seats"]))
        host.until(lambda state: [s["name"] for s in state["seats"]].count(NAMES[len(guests)]))
        host.do("deal")
        yield Evening(players)


def my_turn(state):
    return state["you"]["turn"]
