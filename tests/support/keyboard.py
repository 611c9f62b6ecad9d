"""Saved games to sit down at, and a real terminal to type in."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import termios

from rummy5000.records.game_file import GameRecord, Player, RoundRecord, save_game
from support.commands import COMMAND, environment
from support.servers import wait_until

ANN_AND_A_BOT = (Player("Ann"), Player("Ada", "easy"))
ANN_AND_BO = (Player("Ann"), Player("Bo"))


def saved(path, round_, players=ANN_AND_A_BOT):
    save_game(GameRecord(players, round_.rules, (RoundRecord.of(round_),)), path)
    return path


class Terminal:
    """`rummy5000 play` on an 80-column pseudo-terminal."""

    def __init__(self, *arguments, **variables):
        self._keys, device = os.openpty()
        fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self._output = b""
        self._read_to = 0
        self.process = subprocess.Popen(
            [*COMMAND, "play", *map(str, arguments)],
            stdin=device,
            stdout=device,
            stderr=device,
            env=environment(**variables),
            start_new_session=True,
            preexec_fn=_take_terminal,
        )
        self._device = device

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._keys)
        os.close(self._device)

    @property
    def raw(self):
        while select.select([self._keys], [], [], 0)[0]:
            self._output += os.read(self._keys, 65536)
        return self._output.decode(errors="replace")

    @property
    def visible(self):
        """All that could be read by scrolling back."""
        return _without_escapes(self.raw.rpartition("\x1b[3J")[2])

    def expect(self, text):
        def found():
            return _without_escapes(self.raw).find(text, self._read_to) + 1

        self._read_to = wait_until(found, repr(text)) - 1 + len(text)

    def press(self, keys):
        os.write(self._keys, keys.encode())

    def answer(self, prompt, line=""):
        self.expect(prompt)
        self.press(f"{line}\r")


def _take_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def _without_escapes(text):
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)
