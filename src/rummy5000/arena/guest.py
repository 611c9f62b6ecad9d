"""An arena bot as a guest at a live table, over the socket of docs/protocol.md."""

import json
import re
import secrets
import time
from collections.abc import Callable
from typing import Any

from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from rummy5000.arena.entrants import ArenaError
from rummy5000.bots import Bot
from rummy5000.engine.round import Round

INVITE = re.compile(r"http(s?://[^/\s?#@]+/t/[\w-]+)/?(?:[?#].*)?")
SILENCE_SECONDS = 25
LONGEST_PAUSE_SECONDS = 5
ENDINGS = {4403: "the host removed the bot from the table", 4404: "there is no table at that link"}
# The table moved on first, or could not save: the next state says what to do.
HARMLESS = ("stale", "too_late", "not_now", "not_saved", "too_fast")

Json = dict[str, Any]


class Guest:
    """Asks the host for a built-in bot's seat, and plays it to the end of the game."""

    def __init__(self, link: str, bot: Bot, name: str, say: Callable[[str], None]) -> None:
        if not (invite := INVITE.fullmatch(link.strip())):
            raise ArenaError("that is no invite link: it looks like https://HOST/t/TABLE")
        self._address = f"ws{invite[1]}/ws"
        self._bot, self._name, self._say = bot, name, say
        self._headers: dict[str, str] = {}
        self._state: Json = {}
        self._asked = self._waiting = False
        self._seen: int | None = None  # under Sharp eyes, a discard that it has let go

    def play(self) -> str:
        """Returns how the game ended. Raises `ArenaError` if the bot cannot go on."""
        pause = 0.0
        while True:
            try:
                with connect(self._address, additional_headers=self._headers) as socket:
                    assert socket.response is not None
                    for cookie in socket.response.headers.get_all("set-cookie")[:1]:
                        self._headers["Cookie"] = cookie.partition(";")[0]
                    pause = 0.0
                    return self._sit(socket)
            except (OSError, WebSocketException) as error:
                close = error.rcvd if isinstance(error, ConnectionClosed) else None
                if close and close.code in ENDINGS:
                    raise ArenaError(ENDINGS[close.code]) from None
                if not self._state:
                    raise ArenaError(f"cannot reach that table: {error}") from None
                if not pause:
                    self._say("The line dropped. Reconnecting…")
            time.sleep(pause := min(2 * pause + 0.2, LONGEST_PAUSE_SECONDS))

    def _sit(self, socket: ClientConnection) -> str:
        self._receive(socket)
        while not self._state["end"]:
            before = self._state
            if command := self._next_command(socket):
                self._send(socket, command)
            elif self._state is before:
                self._receive(socket)
        return str(self._state["end"]["text"])

    def _next_command(self, socket: ClientConnection) -> Json | None:
        state = self._state
        seat, at = state["you"]["seat"], state["at"]
        if seat is None:
            return self._ask_for_seat()
        if state["seats"][seat]["stand_in"]:
            return {"type": "stand_in", "seat": seat, "on": False}
        if state["cut"] and state["cut"]["yours"]:
            place = 1 + secrets.randbelow(state["cut"]["cards"] - 1)
            return {"type": "cut", "window": at, "place": place}
        if state["phase"] == "result" and not state["seats"][seat]["ready"]:
            return {"type": "ready", "window": at}
        if state["you"]["turn"] or (
            state["call"] and state["call"]["may_call"] and at != self._seen
        ):
            return self._decide(socket, seat)
        return None

    def _ask_for_seat(self) -> Json | None:
        if any(request["mine"] for request in self._state["requests"]):
            return None
        if self._asked:
            raise ArenaError("the host did not give the bot a seat")
        for number, seat in enumerate(self._state["seats"]):
            if seat["bot"]:
                self._asked = True
                self._say(f"Asking the host for {seat['name']}’s seat…")
                return {"type": "request_seat", "seat": number, "name": self._name, "program": True}
        if not self._waiting:
            self._waiting = True
            self._say("Waiting for the host to add a bot, whose seat yours can take…")
        return None

    def _decide(self, socket: ClientConnection, seat: int) -> Json | None:
        at, call = self._state["at"], self._state["call"]
        answer = self._send(socket, {"type": "position", "at": at})
        if answer["type"] == "refused":
            return None
        round_ = Round.from_text(answer["position"])
        if call and seat not in round_.offered:
            self._seen = at
            return None
        while round_.to_move != seat:  # in a race, those before this seat are not waited for
            round_.play("pass")
        made = len(round_.moves)
        try:
            round_.play(self._bot.choose(round_.view(seat)))
        except Exception as error:
            self._send(socket, {"type": "stand_in", "seat": seat, "on": True})
            cause = f"{type(error).__name__}: {error}"
            raise ArenaError(f"the bot failed, so a stand-in plays for it. {cause}") from None
        moves = [str(move) for _, move in round_.moves[made:]]
        if not call:
            return {"type": "move", "at": at, "moves": moves}
        if moves[-1] != "pass":
            return {"type": "call", "window": at, "move": moves[-1]}
        self._seen = None if call["may_pass"] else at
        return {"type": "pass", "window": at}

    def _send(self, socket: ClientConnection, command: Json) -> Json:
        command_id = secrets.token_hex(8)
        socket.send(json.dumps({"id": command_id, **command}))
        while (reply := self._receive(socket)).get("id") != command_id:
            pass
        if reply["type"] == "refused":
            if reply["code"] not in HARMLESS and not self._state["end"]:
                raise ArenaError(f"the table refused the bot: {reply['reason']}")
            time.sleep(0.2)
        return reply

    def _receive(self, socket: ClientConnection) -> Json:
        message: Json = json.loads(socket.recv(SILENCE_SECONDS))
        if message["type"] == "ping":
            socket.send('{"type": "pong"}')
        if "state" in message:
            self._state = self._state | message["state"]
        return message
