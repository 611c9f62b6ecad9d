"""A bot of one's own, seated over the socket."""

from concurrent.futures import Future
from random import Random
from threading import Thread

import pytest
from typer.testing import CliRunner

from rummy5000.arena import ArenaError, guest
from rummy5000.bots import create_bot
from rummy5000.cli.app import app
from rummy5000.cli.report import UserError
from rummy5000.records.game_file import read_game, replay
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    with running_server(pace=0.02) as running:
        yield running


class Noting:
    def __init__(self):
        self.views, self._bot = [], create_bot("easy")

    def choose(self, view):
        self.views.append(view)
        return self._bot.choose(view)


class Broken:
    def choose(self, view):
        raise KeyError("oops")


def invite(server, host, bot, yes=True, **form):
    """Start a guest at a new lobby, answer its request, and return its outcome to come."""
    host.open("/friends", name="Ann", bot="easy", target=100, **form)
    outcome = Future()

    def play():
        try:
            outcome.set_result(
                guest.Guest(f"{server.url}/t/{host.table}", bot, "Hal", print).play()
            )
        except ArenaError as error:
            outcome.set_result(str(error))

    Thread(target=play, daemon=True).start()
    host.until(lambda state: state["requests"])
    [request] = host.state["requests"]
    assert request["text"] == "Hal, a bot on someone’s computer, asks to take over Max’s seat."
    host.do("vote", request=request["id"], yes=yes)
    if yes:
        host.until(lambda state: state["seats"][1]["program"])
    return outcome


@pytest.mark.parametrize("calls", ["race", "sharp"])
def test_a_guest_is_handed_its_seats_true_view_and_plays_to_the_end(server, ann, calls):
    outcome = invite(server, ann, bot := Noting(), calls=calls)
    ann.do("deal")
    ann.play_on(Random(1))
    assert "win" in outcome.result(30)
    true_views = []
    for whole in replay(read_game(ann.get(f"/t/{ann.table}/game.rummy").text)).rounds:
        round_ = type(whole)(2, whole.dealer, whole.deck, whole.rules, whole.totals, whole.number)
        for _, move in whole.moves:
            true_views.append(round_.view(1))
            round_.play(move)
    assert bot.views
    assert all(view in true_views for view in bot.views)


def test_the_host_may_say_no(server, ann):
    assert "did not give" in invite(server, ann, Noting(), yes=False).result(30)


def test_a_stand_in_covers_for_a_bot_that_fails(server, ann):
    outcome = invite(server, ann, Broken())
    ann.do("configure", first_dealer=0)
    ann.do("deal")
    assert "KeyError: 'oops'" in outcome.result(30)
    ann.play_on(Random(1))
    assert ann.state["seats"][1]["stand_in"]


def test_a_guest_whose_line_drops_is_covered_and_comes_back(server, ann, monkeypatch):
    sockets, real = [], guest.connect

    def connect(*address, **options):
        if sockets:
            covered.result(30)
        sockets.append(real(*address, **options))
        return sockets[-1]

    covered = Future()
    monkeypatch.setattr(guest, "connect", connect)
    outcome = invite(server, ann, Noting())
    ann.do("configure", first_dealer=1)
    ann.do("deal")
    sockets[0].close()
    ann.until(lambda state: state["seats"][1]["stand_in"])
    covered.set_result(True)
    ann.until(lambda state: not state["seats"][1]["stand_in"])
    ann.do("request_finish")  # a bot has no say in that
    assert outcome.result(30)
    ann.phase("over")
    assert ann.state["end"]["agreed"]


def test_the_command_names_a_bad_link(server):
    for link, cause in (("ABCD", "no invite link"), (f"{server.url}/t/nothing", "no table")):
        with pytest.raises(UserError, match=cause):
            CliRunner().invoke(app, ["connect", link, "easy"], catch_exceptions=False)
