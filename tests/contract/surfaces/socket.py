"""A transcript of the table's socket: every command, message, kind of event and refusal.

No wait runs out at these tables, so each step leaves the same state on every run.
"""

import contextlib
import sqlite3
import tempfile
from dataclasses import replace
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from support.decks import stacked_deck
from support.players import Player
from support.servers import PLENTY, UNLIMITED, running_server

# 2s are wild. Ann melds a run with a wild, Cy calls her 7♥, and Bob steals the wild and goes out.
DECK = stacked_deck("4H 5H 2D 7H KC", "3H 6H 9D 9S", "2S 10C KD", pile="4S", stock="8C 9C")


class Transcript:
    def __init__(self, players):
        self.facts = {}
        self._players = players

    def player(self, server):
        return self._players.enter_context(Player(server))

    def step(self, name, player, kind, sections="", /, then=None, **keys):
        """Send a command about the present position, and note what its sender is then shown.

        `then` is the phase to wait for, where the table moves on by itself.
        """
        at = player.refresh()["at"]
        if kind in ("move", "undo", "ask", "hint", "show_cards", "position"):
            keys.setdefault("at", at)
        elif kind in ("call", "pass", "cut", "ready"):
            keys.setdefault("window", at)
        told = len(player.events)
        reply = player.send(kind, **keys)
        state = player.phase(then) if then else player.refresh()
        self.facts[name] = {
            "sent": {"type": kind, **keys},
            "reply": reply,
            "events": player.events[told:],
            "state": {key: state[key] for key in sections.split()},
        }
        return reply

    def move(self, player, move, sections=""):
        reply = self.step(move, player, "move", sections, moves=[move])
        assert reply["type"] == "ok", reply

    def look(self, name, player, sections):
        state = player.refresh()
        self.facts[name] = {key: state[key] for key in sections.split()}

    def closed(self, name, player):
        with pytest.raises(ConnectionClosed) as closing:
            player.wait_for("no such message")
        self.facts[name] = {"code": closing.value.rcvd.code}


def lobby(notes, server):
    form = {"name": "Ann", "player": ["Ann", "Bob"], "total": [10, 20], "target": 100_000}
    ann = notes.player(server).open("/friends", **form)
    notes.facts["the first message"] = ann.heard[0]
    bob, cy, di = (notes.player(server).visit(ann.table) for _ in range(3))
    notes.step("join", bob, "join", "seats you watchers prompt", name="Bob")
    cy.do("join", name="Cy")
    di.do("join", name="Di")
    notes.step("leave", di, "leave", "you")
    notes.step("add a bot", ann, "add_bot", "seats", level="easy")
    notes.step("arrange", ann, "arrange", order=[0, 1, 2, 3])
    notes.step("remove", ann, "remove", seat=3, name=ann.state["seats"][3]["name"])
    di.do("join", name="Di")
    ann.do("remove", seat=3, name="Di")
    notes.closed("removed", di)
    settings = {"calls": "race", "call_seconds": 20, "turn_seconds": 60, "speed": "slow"}
    rules = {"preset": "standard", "rules": {"target": 100_000}, "first_dealer": 2, "hints": True}
    notes.step("configure", ann, "configure", "settings rules table", **settings, **rules)
    notes.step("not_host", bob, "deal")
    notes.step("act as host while the host is here", bob, "act_as_host")
    notes.step("deal", ann, "deal", "phase")
    notes.facts["a full state in play"] = ann.visit().heard[-1]
    return ann, bob, cy


def first_round(notes, ann, bob, cy, watcher):
    notes.look("a watcher", watcher, "you hand prompt")
    notes.step("not_seated", watcher, "request_finish")
    notes.step("not_your_turn", bob, "move", moves=["draw"])
    notes.step("stale", ann, "move", at=0, moves=["draw"])
    notes.step("malformed", ann, "move", moves=7)
    notes.step("too_large", ann, "join", name="x" * 4100)
    notes.facts["too_large"].pop("sent")
    notes.step("the engine's refusal", ann, "move", moves=["take 9"])
    notes.step("not_now", ann, "call")
    notes.step("nudge", bob, "nudge", "you")
    notes.facts["nudged"] = ann.wait_for("nudge")
    notes.step("react", bob, "react", emoji="👏")
    notes.facts["reaction"] = ann.wait_for("reaction")
    notes.step("ask about the pile", ann, "ask", depth=1)
    notes.step("ask too deep", ann, "ask", depth=5)
    notes.move(ann, "take 1", "you board")
    notes.step("undo", ann, "undo", "you")
    notes.move(ann, "draw", "hand prompt")
    notes.facts["a later state"] = next(m for m in reversed(ann.heard) if m["type"] == "state")
    notes.facts["pong"] = ann.heard[-1]
    notes.step("ask about a meld", ann, "ask", cards=["4H", "5H", "2D"])
    notes.step("ask about a discard", ann, "ask", cards=["2D"])
    notes.move(ann, "meld 4H 5H 2D=6H", "melds you")
    notes.move(ann, "discard 7H", "phase call board prompt")
    notes.look("a chance to call", cy, "call prompt")
    window = cy.state["at"]
    notes.step("not_allowed", ann, "call")
    notes.step("call", cy, "call", "board prompt", then="play", move="rummy m1 high")
    notes.step("too_late", bob, "call", window=window)
    notes.move(cy, "discard KD")
    bob.play("draw")
    notes.step("ask about a steal", bob, "ask", cards=["6H"])
    notes.move(bob, "steal 6H m1.3", "board")
    notes.step("hint", bob, "hint")
    advice = notes.facts["hint"]["reply"]
    # Which step comes first, and so where it points, is the expert's choice.
    first = {key: advice["steps"][0][key] for key in ("moves", "text", "reason", "hand")}
    kept = {key: advice[key] for key in ("type", "id", "at")}
    notes.facts["hint"]["reply"] = kept | {"steps": [first]}
    notes.move(bob, "meld 9D 9S 9C")
    notes.move(bob, "lay 2D m2", "melds")
    notes.move(bob, "discard 3H", "phase result sheet board prompt you")


def shuffled_round(notes, *players):
    """Everyone draws and discards until the stock is gone. Nothing noted depends on the shuffle."""
    notes.step("ready", players[0], "ready", "seats you")
    for player in players[1:]:
        player.do("ready", window=player.refresh()["at"])
    cutter = players[players[0].phase("cut")["cut"]["seat"]]
    notes.look("waiting for the cut", cutter, "cut phase prompt round board hand")
    notes.step("cut", cutter, "cut", "round phase", place=20)
    while (state := players[0].refresh())["phase"] != "result":
        for player in players:
            state = player.refresh()
            if state["call"] and state["call"]["may_pass"]:
                player.do("pass", window=state["at"])
            elif "pass" in state["legal"] and state["you"]["turn"]:
                notes.move(player, "pass")
            elif state["you"]["turn"]:
                player.play("draw")
                player.play(f"discard {player.state['hand'][0]}")
    notes.facts["the proof"] = {key: state["result"][key] for key in ("proof", "went_out", "text")}


def at_a_discard(notes, server, calls, card):
    ann = notes.player(server).open("/friends", name="Ann", calls=calls, target=100)
    bob, cy = (notes.player(server).visit(ann.table) for _ in range(2))
    bob.do("join", name="Bob")
    cy.do("join", name="Cy")
    ann.do("deal")
    ann.play("draw", "meld 4H 5H 2D=6H", f"discard {card}")
    return ann, bob, cy


def other_endings(notes, server):
    _, bob, _ = at_a_discard(notes, server, "sharp", "KC")
    notes.step("wrong_call", bob, "call", "call")

    ann, bob, cy = at_a_discard(notes, server, "relaxed", "7H")
    notes.step("let a discard go", bob, "pass", "call")
    cy.do("pass", window=cy.refresh()["at"])
    bob.play("draw", "steal 6H m1.3", "meld 9D 9S 9C", "lay 2D m2")
    notes.move(bob, "lay 3H m1 low", "board")
    notes.step("stand in", ann, "stand_in", "seats", seat=0, on=True)
    notes.step("ask to finish", ann, "request_finish", "requests")
    request = ann.state["requests"][0]["id"]
    bob.do("vote", request=request, yes=True)
    notes.step("vote", cy, "vote", "phase end result", then="over", request=request, yes=True)

    ann, bob, _ = at_a_discard(notes, server, "race", "KC")
    bob.play("draw", "steal 6H m1.3", "meld 9D 9S 9C", "lay 2D m2", "discard 3H")
    notes.look("a game won", bob, "phase end result prompt")
    notes.step("rematch", ann, "rematch", "table")


def with_a_bot(notes, server):
    ann = notes.player(server).open("/friends", name="Ann", bot=["easy", "easy"])
    ann.do("deal")
    sam = notes.player(server).visit(ann.table)
    notes.step("ask for a seat", sam, "request_seat", "requests", seat=1, name="Sam")

    ann = notes.player(server).open("/new", bot=["easy", "easy"])
    stranger = notes.player(server)
    stranger.dial(ann.table)
    notes.closed("a private table", stranger)
    ann.play("draw", "meld 4H 5H 2D=6H", "discard KC")
    notes.facts["skip"] = ann.do("skip")

    pupil = notes.player(server).open("/learn/pickup")
    notes.step("lesson", pupil, "move", "lesson table", moves=["take 1"])


def slow_game(notes, server):
    ann = notes.player(server).open("/friends", name="Ann", pace="slow", target=100_000)
    bob, cy = (notes.player(server).visit(ann.table) for _ in range(2))
    bob.do("join", name="Bob")
    cy.do("join", name="Cy")
    notes.step("go slowly", ann, "configure", "settings", slow=True, turn_days=3, messages=True)
    ann.do("deal")
    for player in (bob, cy):
        notes.step("a standing order", player, "standing_order", "you turn_ends", on=False)
    notes.step("say", bob, "say", "messages", text="Back after lunch")
    ann.play("draw", "meld 4H 5H 2D=6H", "discard KC")
    bob.play("draw", "steal 6H m1.3", "meld 9D 9S 9C", "lay 2D m2", "discard 3H")
    notes.step("read_sheet", cy, "read_sheet", round=1)


def shared_device(notes, server):
    ann = notes.player(server).open("/friends", name="Ann")
    notes.step("add_person", ann, "add_person", "seats you", name="Bob")
    ann.do("add_person", name="Cy")
    notes.step("a cover", ann, "deal", "cover hand you")
    notes.step("show_cards", ann, "show_cards", "cover hand you", seat=0)


def own_program(notes, server):
    ann = notes.player(server).open("/friends", name="Ann", bot=["easy", "easy"])
    greta = notes.player(server).visit(ann.table)
    greta.do("request_seat", seat=1, name="Greta", program=True)
    ann.do("vote", request=ann.refresh()["requests"][0]["id"], yes=True)
    ann.do("deal")
    ann.play("draw", "discard KC")
    notes.step("position", greta, "position", "seats")


def past_the_limits(notes):
    limits = replace(UNLIMITED, commands=replace(PLENTY, burst=3, per_minute=0.001))
    with running_server(decks=[DECK], pace=1000, limits=limits) as server:
        ann = notes.player(server).open("/play")
        replies = [ann.send("react", emoji="👏") for _ in range(4)]
        notes.facts["too_fast"] = replies[-1]
        ann.socket.send("x" * 70_000)
        notes.closed("a message past 64 KB", ann)

    limits = replace(UNLIMITED, queued_searches=0)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "test.db")
        with running_server(decks=[DECK], pace=1000, limits=limits, database=path) as server:
            ann = notes.player(server).open("/play")
            tab = notes.player(server)
            tab.http.cookies = ann.http.cookies
            # The one worker is still starting when the second hint is asked for.
            asked = {
                p: p.post_command("hint", at=ann.state["at"]) for p in (tab.visit(ann.table), ann)
            }
            replies = {
                reply["type"]: reply for reply in map(Player.reply_to, asked, asked.values())
            }
            notes.facts["busy"] = replies["refused"]
            with contextlib.closing(sqlite3.connect(path)) as database:
                database.execute("ALTER TABLE events RENAME TO lost")
            notes.facts["not_saved"] = ann.send("move", at=ann.state["at"], moves=["draw"])
        notes.closed("a restart", ann)


def observe():
    with contextlib.ExitStack() as players:
        notes = Transcript(players)
        with running_server(decks=[DECK], pace=1000) as server:
            ann, bob, cy = lobby(notes, server)
            first_round(notes, ann, bob, cy, notes.player(server).visit(ann.table))
            shuffled_round(notes, ann, bob, cy)
            other_endings(notes, server)
            with_a_bot(notes, server)
            slow_game(notes, server)
            shared_device(notes, server)
            own_program(notes, server)
        past_the_limits(notes)
    return notes.facts
