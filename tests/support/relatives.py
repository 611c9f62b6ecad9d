"""Someone in a family, who uses rooms and scorepads as well as tables."""

import html
import re
import secrets
from io import BytesIO
from random import Random
from zipfile import ZipFile

from support.players import Player


class Relative(Player):
    room = None

    def send_form(self, path, **form):
        """Returns where it leads."""
        answer = self.post(self.room + path, **form)
        assert answer.status_code == 303, answer.text
        return answer.headers["location"]

    def refusal(self, path, **form):
        return self.post(self.room + path, **form).json()["detail"]

    def reads(self, path=""):
        return words(self.get(self.room + path))

    def link(self):
        return re.search(r"/room/\w+/join/\w+", self.get(f"{self.room}/members").text)[0]

    def is_in(self):
        return self.get(self.room).status_code == 200

    def ask_to_be(self, link, number):
        self.post(f"{link}/return", member=number)
        return re.search(r"room-code[^>]*>(\d+)", self.get(link).text)[1]

    def change(self, pad, **change):
        change = {"id": secrets.token_hex(4), **change}
        return self.http.post(f"{self.server.url}{pad}/changes", json=change)

    def download(self):
        archive = ZipFile(BytesIO(self.get("/data/rummy5000.zip").content))
        return {name: archive.read(name).decode() for name in archive.namelist()}

    def score(self, pad, *scores):
        for change in (
            {"type": "add", "entry": {"kind": "totals", "scores": scores, "insisted": True}},
            {"type": "finish"},
        ):
            sent = self.http.post(
                f"{self.server.url}{pad}/changes", json={"id": change["type"], **change}
            )
            assert sent.status_code == 200, sent.text

    def standings(self, path=None):
        body = self.get(path or f"{self.room}/standings").text.partition("<tbody>")[2]
        return [plain(row) for row in re.findall(r"<(?:tr|li)>(.*?)</(?:tr|li)>", body, re.DOTALL)]


def plain(markup):
    return html.unescape(" ".join(re.sub(r"<[^>]*>", " ", markup).split()))


def words(answer):
    return plain(answer.text)


def sit_down(host, pace="live", **guests):
    """At a new table in the host's room, where the host leads."""
    host.open(f"{host.room}/tables", pace=pace)
    for name, guest in guests.items():
        guest.visit(host.table).do("join", name=name)
    host.do("configure", first_dealer=len(guests))
    host.do("deal")
    return host.table


def play_until(players, done):
    """Each takes whatever is theirs to do. Only for a server in memory."""
    rng = Random(0)
    while not done(players[0].refresh()):
        for player in players:
            player.refresh()
            if not done(player.state) and (command := player.next_command(rng)):
                player.send(command[0], **command[1])
        players[0].server.turn(1)


def has_scored(state):
    return state["sheet"]["rounds"]


def agree(player, yes=True):
    [asked] = player.refresh()["requests"]
    player.do("vote", request=asked["id"], yes=yes)


def front_page(player):
    return words(player.get("/"))
