"""What only happens on a terminal: colour, signals, second thoughts and wiping the screen."""

import re

import pytest

from rummy5000.records.game_file import load_game
from support.decks import stacked_round
from support.keyboard import ANN_AND_BO, Terminal, saved

COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def dealt(moves=""):
    hands = ("5H 8H 8D 8S 8C 3S", "3C QD JC 9S")
    return stacked_round(*hands, pile="6H", stock="KD 2C", moves=moves)


def moves_in(path):
    return [move.move for move in load_game(path).rounds[0].moves]


@pytest.mark.parametrize(
    ("key", "status", "variables"), [("\x03", 130, {}), ("\x04", 0, {"NO_COLOR": "1"})]
)
def test_ctrl_c_and_ctrl_d_keep_the_game(tmp_path, key, status, variables):
    path = saved(tmp_path / "game.rummy", dealt())
    with Terminal(path, **variables) as terminal:
        terminal.answer("Pick up >", "draw")
        terminal.expect("Play or discard >")
        terminal.press("d")
        terminal.expect("d")
        terminal.press(f"\x15{key}")
        terminal.expect(f"rummy5000 play {path}")
        assert terminal.process.wait(60) == status
        assert "Traceback" not in terminal.raw
        assert bool(COLOUR.search(terminal.raw)) == (not variables)
    assert moves_in(path) == ["draw"]


def test_a_costly_discard_is_asked_about(tmp_path):
    path = saved(tmp_path / "game.rummy", dealt("draw; meld 8H 8D 8S"), ANN_AND_BO)
    with Terminal(path) as terminal:
        terminal.answer("press Enter >")
        terminal.answer("play or discard >", "d 3s")
        terminal.expect("The 3♠ is wild, and worth 100.")
        terminal.answer("(y/n)", "n")
        terminal.answer("play or discard >", "d 8c")
        terminal.expect("another player could call")
        terminal.answer("(y/n)", "y")
        terminal.expect("Bo, call")
    assert moves_in(path)[2:] == ["discard 8C"]


def test_people_at_one_keyboard_never_see_each_others_cards(tmp_path):
    path = saved(tmp_path / "game.rummy", dealt(), ANN_AND_BO)
    anns, bos = re.compile("K♦|3♠"), re.compile("Q♦|J♣|9♠")
    with Terminal(path) as terminal:
        terminal.answer("Ann, take the keyboard and press Enter >")
        terminal.answer("Ann, pick up >", "d")
        terminal.answer("Ann, play or discard >", "8h 8d 8s")
        terminal.answer("Ann, play or discard >", "d 8c")
        terminal.expect("(y/n)")
        assert anns.search(terminal.visible)
        terminal.press("y\r")

        terminal.answer("Bo, call", "hand")
        terminal.expect("Bo, take the keyboard and press Enter >")
        assert not anns.search(terminal.visible)
        assert not bos.search(terminal.visible)
        terminal.press("\r")

        terminal.expect("Bo, call")
        assert "Ann drew from the stock" in terminal.visible
        assert bos.search(terminal.visible)
        assert not anns.search(terminal.visible)
        terminal.press("\x1b[A\x1b[A\x1b[A\x1b[Aquit\r")  # the arrows find none of Ann's typing
        terminal.expect("The game is saved.")
        assert not bos.search(terminal.visible)


def test_setting_up_asks_who_deals_and_the_dealers_right_cuts(tmp_path):
    def deck_after(name, cut):
        path = tmp_path / name
        with Terminal("--save", path, "--rules=quick", "--seed=1") as terminal:
            terminal.answer("Choose [1]", "2")
            terminal.answer("Who is playing?", "Ann, Bo")
            terminal.answer("Which bots?")
            terminal.answer("Who deals first? [random]", "ann")
            terminal.answer("Bo, your cut: how many cards, 1 to 51?", "52")
            terminal.expect("Type a number from 1 to 51")
            terminal.answer("Bo, your cut", cut)
            terminal.expect("Round 1: Ann dealt")
        return load_game(path).rounds[0].deck

    shallow = deck_after("one.rummy", "1")
    assert deck_after("eleven.rummy", "11") == shallow[10:] + shallow[:10]
