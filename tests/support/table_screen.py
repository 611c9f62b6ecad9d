"""The table's page, as a player finds things on it: by role and name."""

import json
import re
from contextlib import contextmanager
from urllib.parse import urlencode

from playwright.sync_api import expect

from support.servers import wait_until

RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}


def card_name(card):
    return f"{RANKS.get(card[:-1], card[:-1])} of {SUITS[card[-1]]}"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


# As after the lobby, so that the page does not welcome its player back.
WAS_HERE = """if (location.host) localStorage["rummy5000.lastSeen"] ??=
  JSON.stringify({ table: "TABLE", time: Date.now() })"""


class TableScreen:
    """`state` is the table as the page was last told it, and `sent` every message from the page."""

    def __init__(self, page):
        self.page = page
        self.state = {}
        self.sent = []
        self.hand = page.get_by_role("group", name="Your hand")
        self.cards = self.hand.get_by_role("button")
        self.pile = page.get_by_role("group", name="Pile", exact=True)
        self.melds = page.get_by_role("group", name="Melds").get_by_role("button")
        self.prompt = page.locator(".prompt")
        self.note = page.locator(".note")
        self.toasts = page.locator(".toasts")
        self.score = page.locator(".score")
        self.touch = page.evaluate("navigator.maxTouchPoints > 0")
        page.on("websocket", self._overhear)

    def open(self, server, path, **form):
        """Make a table, and go to it."""
        self.page.request.get(server.url)
        made = self.page.request.post(
            server.url + path,
            data=urlencode(form, doseq=True),
            headers={"Content-Type": "application/x-www-form-urlencoded"},
        )
        assert made.ok, made.text()
        self.page.goto(made.url)
        return self

    def take_over(self, player, site):
        """Become a `Player` who has sat down over a bare socket, which is quicker than a lobby."""
        cookies = player.http.cookies.items()
        self.page.context.add_cookies([{"name": n, "value": v, "url": site} for n, v in cookies])
        self.page.add_init_script(WAS_HERE.replace("TABLE", player.table))
        self.page.goto(f"{site}/t/{player.table}")
        return self

    def dealt(self):
        expect(self.cards.first).to_be_visible()
        self.until(lambda state: state["hand"])
        return self

    @property
    def id(self):
        return self.page.url.rpartition("/")[2]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def card(self, card):
        return self.hand.get_by_role("button", name=re.compile(f"^{card_name(card)}"))

    def discarded(self, card):
        return self.pile.get_by_role("button", name=f": {card_name(card)}")

    def plate(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    def tap(self, target):
        if self.touch:
            target.tap()
        else:
            target.click()

    def press(self, *names):
        for name in names:
            self.tap(self.button(name))

    def unfold(self, summary):
        self.page.locator("summary").get_by_text(summary, exact=True).press("Enter")

    def select(self, cards):
        for card in cards.split():
            self.tap(self.card(card))
            expect(self.card(card)).to_have_attribute("aria-pressed", "true")

    def move(self, name):
        """Press a button, and wait for the cards to move."""
        with self.moving():
            self.press(name)

    def draw(self):
        self.move("Draw")

    def meld(self, cards):
        self.select(cards)
        self.move("Meld")

    def discard(self, card):
        self.select(card)
        self.move("Discard")

    def drag(self, source, target):
        """With the mouse, from the middle of one to the middle of the other."""
        self.page.mouse.move(*middle(source))
        self.page.mouse.down()
        self.page.mouse.move(*middle(target), steps=6)
        self.page.mouse.up()

    def held(self):
        """The hand, from left to right."""
        faces = self.hand.locator(".card")
        return " ".join(faces.evaluate_all("faces => faces.map(face => face.dataset.card)"))

    @contextmanager
    def moving(self):
        before = self.state["at"]
        yield
        self.until(lambda state: state["at"] != before)

    def until(self, condition):
        def met():
            self.page.evaluate("new Promise(requestAnimationFrame)")
            return self.state and condition(self.state)

        wait_until(met, "the table", timeout=30)
        return self.state

    def commands(self, kind):
        return [message for message in self.sent if message["type"] == kind]

    def _overhear(self, socket):
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", lambda text: self._hear(json.loads(text)))

    def _hear(self, message):
        if message.get("type") == "state":
            self.state = {**self.state, **message["state"]}
