"""A visitor at a table, over real HTTP and a real socket, as docs/protocol.md describes one."""

import contextlib
import json
import re
import secrets
import time
from collections import Counter

import httpx
from websockets.sync.client import connect

from support.servers import PATIENCE

MOST_TRIES = 100  # commands, or messages such as pings, that leave the table as it was


class Player:
    """One device, with a cookie jar of its own.

    `state` is the table as it was last told, `events` all that happened there, and `heard` every
    message in full. A test reads the socket only when it waits for something.
    """

    def __init__(self, server):
        self.server = server
        self.http = httpx.Client(
            timeout=PATIENCE,
            trust_env=False,
            verify=False,
            transport=getattr(server, "transport", None),
        )
        self.table = None
        self.socket = None
        self.state = {}
        self.version = 0
        self.events = []
        self.heard = []
        self._sockets = contextlib.ExitStack()
        self.get("/device")  # any page gives a visitor their cookie

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.hang_up()
        self.http.close()

    def get(self, path, **options):
        return self.http.get(self.server.url + path, **options)

    def post(self, path, **form):
        return self.http.post(self.server.url + path, data=form)

    def link_to(self, other):
        """Make another browser this person, by the private link."""
        token = re.search(r"/device/link[^#]*#(\w+)", self.post("/device").text)[1]
        assert other.post("/device/link", token=token, yes="true").status_code == 303

    def open(self, path="/play", **form):
        """Make a table and go to it."""
        made = self.post(path, **form)
        assert made.status_code == 303, made.text
        return self.visit(made.headers["location"].removeprefix("/t/"))

    def dial(self, table, **options):
        """Open a socket, without waiting for anything from it."""
        self.table = table
        if hasattr(self.server, "dial"):  # one in memory
            line = self.server.dial(f"/t/{table}/ws?legal=1", self.http.cookies)
            self.socket = self._sockets.enter_context(line)
            return
        cookie = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        line = connect(
            f"ws://127.0.0.1:{self.server.port}/t/{table}/ws?legal=1",
            additional_headers={"Cookie": cookie},
            proxy=None,
            open_timeout=PATIENCE,
            ping_interval=None,
            max_queue=None,
            **options,
        )
        self.socket = self._sockets.enter_context(line)

    def visit(self, table=None):
        """Connect, or connect again. Any earlier socket stays open, as a dead one would."""
        self.dial(table or self.table)
        self.wait_for("state")
        return self

    def hang_up(self):
        self._sockets.close()

    def receive(self, timeout=PATIENCE):
        message = json.loads(self.socket.recv(timeout))
        self.heard.append(message)
        if message["type"] == "state":
            self.state = {**({} if message["full"] else self.state), **message["state"]}
            self.version = message["version"]
            known = self.events[-1]["n"] if self.events else 0
            self.events += [event for event in message["events"] if event["n"] > known]
        elif message["type"] == "ping":
            self.socket.send('{"type": "pong"}')
        return message

    def wait_for(self, *types):
        return self._receive_until(lambda message: message["type"] in types, types)

    def until(self, condition):
        """Read until the state meets the condition, and return that state."""
        if not condition(self.state):
            self._receive_until(lambda _: condition(self.state), "a state")
        return self.state

    def phase(self, *phases):
        return self.until(lambda state: state["phase"] in phases)

    def refresh(self):
        """The state as the server has it now."""
        self.socket.send('{"type": "ping"}')
        self.wait_for("pong")
        return self.state

    def post_command(self, kind, **keys):
        """Send a command without waiting, and return its id."""
        command = {"type": kind, "id": secrets.token_hex(6), **keys}
        self.socket.send(json.dumps(command))
        return command["id"]

    def reply_to(self, command_id):
        return self._receive_until(lambda message: message.get("id") == command_id, "a reply")

    def send(self, kind, **keys):
        return self.reply_to(self.post_command(kind, **keys))

    def do(self, kind, **keys):
        reply = self.send(kind, **keys)
        assert reply["type"] != "refused", reply
        return reply

    def refused(self, kind, **keys):
        reply = self.send(kind, **keys)
        assert reply["type"] == "refused", reply
        return reply

    def play(self, *commands):
        """Wait for the turn, and make each move as a command of its own."""
        for move in commands:
            self.until(lambda state: state["you"]["turn"])
            self.do("move", at=self.state["at"], moves=[move])

    def next_command(self, rng):
        """What a hasty player would send now, as (kind, keys), or None if it is not up to them."""
        state = self.state
        if state["cover"] and state["cover"]["seat"] is not None:
            return "show_cards", {"at": state["at"], "seat": state["cover"]["seat"]}
        if state["you"]["turn"]:
            plays = [move for move in state["legal"] if not move.startswith(("discard", "steal"))]
            return "move", {"at": state["at"], "moves": [rng.choice(plays or state["legal"])]}
        if state["call"] and state["call"]["may_pass"]:
            return rng.choice(["call", "pass"]), {"window": state["at"]}
        if state["cut"] and state["cut"]["yours"]:
            return "cut", {"window": state["at"], "place": rng.randrange(1, state["cut"]["cards"])}
        seat = state["you"]["seat"]
        if state["phase"] == "result" and seat is not None and not state["seats"][seat]["ready"]:
            return "ready", {"window": state["at"]}
        return None

    def play_on(self, rng, until=lambda state: state["phase"] == "over"):
        """Play this seat, while bots or other threads play the rest."""
        tries = Counter()
        while not until(self.state):
            tries[self.version] += 1
            assert tries[self.version] < MOST_TRIES, f"the table is stuck: {self.state['prompt']}"
            if command := self.next_command(rng):
                self.send(command[0], **command[1])
            else:
                self.receive()
        return self.state

    def _receive_until(self, wanted, what):
        give_up = time.monotonic() + PATIENCE
        while not wanted(message := self.receive()):
            assert time.monotonic() < give_up, f"gave up waiting for {what}: {self.state['prompt']}"
        return message
