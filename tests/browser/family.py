"""A family at one table, each in a browser context of their own, on a plain-HTTP home network."""

import re
from contextlib import ExitStack, contextmanager
from urllib.parse import urljoin

from playwright.sync_api import expect

from support.decks import stacked_deck
from support.players import Player
from support.table_screen import TableScreen

ANN, ZOE, FOX = "Ann", "<b>Zoë</b>", "🦊 Fox"

# Ann leads and draws the 3H, Fox deals, and twos are wild.
HANDS = ("4H 5H 6H 7H KC", "3C QD 9D QS", "2S 8H JD")
DECK = stacked_deck(*HANDS, pile="KD", stock="3H 6C 10S 5D 8C")

# Lets a test spoil the line as Wi-Fi does: `line.deaf` loses what arrives, and `line.held` keeps
# back what is sent. Either way the socket still looks open, and the next one is sound.
FAULTY_LINE = """
window.WebSocket = class extends WebSocket {
  constructor(address) {
    super(address);
    window.line = this;
    this.addEventListener("message", (event) => this.deaf && event.stopImmediatePropagation());
  }
  send(text) {
    if (this.held) this.held.push(text);
    else super.send(text);
  }
  release() {
    for (const text of this.held) super.send(text);
    this.held = null;
  }
};
"""


def home_url(server):
    return f"http://home.test:{server.port}"


class Person(TableScreen):
    """Someone with a name and a line that can fail, who plays by keyboard."""

    def __init__(self, page, name=None):
        super().__init__(page)
        self.name = name
        page.context.add_init_script(FAULTY_LINE)

    def tap(self, target):
        # The table would take two quick clicks on one spot for a double tap.
        expect(target).to_be_enabled()
        target.press("Space")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def words(self, text):
        return self.page.get_by_text(text).filter(visible=True)

    def sees(self, text):
        expect(self.words(text).first).to_be_visible()

    def holds(self, cards):
        expect(self.cards).to_have_count(len(cards.split()))
        for code in cards.split():
            expect(self.card(code)).to_be_visible()

    def open_lobby(self, url):
        """Returns the invite link."""
        self.page.goto(url)
        self.press("Play with friends")
        self.field("Your name").fill(self.name)
        self.press("Save")
        self.sees(self.name)
        return self.field("Invite link").input_value()

    def join(self, link):
        self.page.goto(link)
        self.field("Your name").fill(self.name)
        self.press("Join")
        self.sees(re.compile("Waiting for .* to deal"))

    def leave(self):
        """To a file of the same site, since only there can the tab be wiped for another test."""
        self.page.goto(urljoin(self.page.url, "/static/img/icon.svg"))

    def lose_cookie(self):
        """Away from the page, since the answer to any of its requests would set it again."""
        address = self.page.url
        self.leave()
        self.page.context.clear_cookies()
        self.page.goto(address)

    def from_menu(self, *names):
        self.press("Menu", *names)

    def discard_anyway(self, card):
        self.select(card)
        self.press("Discard")
        self.move("Discard anyway")


@contextmanager
def on_sockets(server, bots=0, deal=True, **options):
    """Ann, Zoë and Fox at one table, with no page yet."""
    with ExitStack() as lines:
        ann, zoe, fox = (lines.enter_context(Player(server)) for _ in range(3))
        ann.open("/friends", name=ANN, **options)
        zoe.visit(ann.table).do("join", name=ZOE)
        fox.visit(ann.table).do("join", name=FOX)
        for _ in range(bots):
            ann.do("add_bot", level="medium")
        if deal:
            ann.do("deal")
        yield ann, zoe, fox


class Family:
    """Ann hosts on a computer; Zoë and Fox have phones."""

    def __init__(self, server, new_page):
        self.server = server
        self.new_page = new_page
        self.ann = Person(new_page("desktop"), ANN)
        self.zoe = Person(new_page("phone"), ZOE)
        self.fox = Person(new_page("phone", color_scheme="dark"), FOX)
        self.link = None

    def __iter__(self):
        return iter((self.ann, self.zoe, self.fox))

    def invite(self):
        """Ann opens a lobby from the first page."""
        self.link = self.ann.open_lobby(home_url(self.server))
        return self

    def gather(self, **options):
        """Straight into the lobby, for a test that is not about sitting down."""
        return self._sit_down(deal=False, **options)

    def dealt(self, **options):
        """Straight to the table."""
        for person in self._sit_down(**options):
            person.dealt()
        return self

    def _sit_down(self, **options):
        with on_sockets(self.server, **options) as players:
            for person, player in zip(self, players, strict=True):
                # The page's own socket is open before the bare one goes, so nobody is ever away.
                person.take_over(player, home_url(self.server)).until(bool)
        self.link = self.ann.page.url
        return self

    def deal(self):
        self.ann.press("Deal")
        for person in self:
            person.dealt()
        return self

    def ann_goes_out(self):
        self.ann.draw()
        self.ann.meld("3H 4H 5H 6H 7H")
        self.ann.discard("KC")

    def ann_discards_a_card_that_fits(self):
        self.ann.draw()
        self.ann.meld("3H 4H 5H 6H")
        self.ann.discard_anyway("7H")
