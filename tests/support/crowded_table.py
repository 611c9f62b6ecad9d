"""Tables as full as a test likes, staged for a page in place of the server's own."""

import random

PLAYERS = ["Grandma Josephine", "Max", "Bea", "Otto", "Ivy", "Zoë 🎉", "Mo", "Wolfgang"]
BOTS = [None, "medium", "beginner", None, "expert", None, None, "beginner"]
RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
REASON = "It scores 10 now, and leaves nothing that Max could call."
DISCARD = {"n": 1, "kind": "discard", "seat": 1, "text": "Max discarded the 5♦."}
# A page that has just come online pings its server, which gives its socket away. The pings still
# go there, and the commands to the stage.
TAP_THE_LINE = """() => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) {
    window.tell = (message) => this.onmessage({ data: JSON.stringify(message) });
    const command = JSON.parse(text);
    if (command.id) askTheStage(command).then(tell);
    else send.call(this, text);
  };
  dispatchEvent(new Event("online"));
}"""


def crowd(state, *, players=8, hand=30, pile=40, melds=25, debt=False, stalled=False):
    """A real state with the crowd put in. It may have more cards than any deck deals."""
    rng = random.Random(1)
    cards = [rank + suit for rank in RANKS for suit in "SHDC"] * 2
    rng.shuffle(cards)
    return {
        **state,
        "seats": [
            {**state["seats"][0], "name": PLAYERS[seat], "bot": BOTS[seat], "away": seat == 3}
            for seat in range(players)
        ],
        "round": {
            **state["round"],
            "dealer": players - 1,
            "wild_ranks": ["7"],
            "upcards": [{"card": "7S", "count": 7}] * players,
            "extra_card": None,
        },
        "hand": cards[:hand],
        "groups": [],
        "you": {**state["you"], "draw": not debt, "takes": [] if debt else [1, 3]},
        "board": {
            **state["board"],
            "step": "play" if debt else "pickup",
            "stock": 3,
            "stock_low": True,
            "pile": cards[30 : 30 + pile],
            "cards": [hand, 4, 12, 7, 1, 0, 9, 17][:players],
            "points": [435, 15, 1210, 0, 330, 645, 25, 100][:players],
            "floating": [5] if players > 5 else [],
            "debts": cards[:1] if debt else [],
            "stalled": stalled,
        },
        "melds": [meld(number, players, rng) for number in range(1, melds + 1)],
        "sheet": {
            **state["sheet"],
            "totals": [4120, 985, 3305, 2240, 4875, 60, 1500, 2995][:players],
        },
    }


class Stage:
    """Stands in for the server of a page that has been dealt. Its hint is about the last meld."""

    def __init__(self, table):
        self.table = table
        self.real = self.state = table.state
        self.heard = []
        table.page.expose_function("askTheStage", lambda command: self._answer(command))
        table.page.evaluate(TAP_THE_LINE)

    def show(self, **fullness):
        self.tell({**crowd(self.real, **fullness), "at": self.state["at"] + 1})
        self.settle()

    def resize(self, width, height):
        self.table.page.set_viewport_size({"width": width, "height": height})
        self.settle()

    def settle(self):
        """Wait out redraws after a change of size, and the rest that hides a control from taps."""
        self.table.page.evaluate("new Promise(requestAnimationFrame)")
        self.table.page.locator("html[data-settled]").wait_for(state="attached")

    def tell(self, state, events=(DISCARD,)):
        self.state = state
        message = {"type": "state", "full": True, "now": 0, "events": events, "state": state}
        self.table.page.evaluate("message => tell(message)", message)

    def _answer(self, command):
        last = [len(self.state["melds"])]
        if command["type"] == "hint":
            step = {"text": "Lay off the card", "reason": REASON, "hand": [], "leaves": None}
            pointers = {"cards": self.state["hand"][-1:], "melds": last, "depth": None}
            answer = {"steps": [{**step, **pointers}]}
        elif "depth" in command:
            debt = self.state["board"]["pile"][-command["depth"]]
            answer = {"debt": debt, "move": "take", "way_text": "Lay it off", "melds": last}
        else:
            answer = {"plays": [], "ready": []}
        self.heard.append(command)
        return {"type": "answer", "id": command["id"], **answer}


def meld(number, players, rng):
    size, owner = rng.choice([3, 3, 3, 4, 5]), rng.randrange(players)
    if number % 2:
        low, suit = rng.randrange(14 - size), rng.choice("SHDC")
        kind, cards = "run", [rank + suit for rank in RANKS[low : low + size]]
    else:
        rank = rng.choice(RANKS)
        kind, cards = "set", [rank + suit for suit in "SHDCS"[:size]]
    laid = [
        {"card": card, "owner": owner if place < 3 else rng.randrange(players)}
        for place, card in enumerate(cards)
    ]
    if number % 3 == 0:
        laid[1] |= {"card": "7C", "as": cards[1] if kind == "run" else cards[1][:-1]}
    return {"number": number, "kind": kind, "cards": laid}
