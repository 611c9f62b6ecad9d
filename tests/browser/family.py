"""A family at one table, each in a browser context of their own, on a plain-HTTP home network."""

import re

from playwright.sync_api import expect

from support.decks import stacked_deck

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


class Person:
    def __init__(self, page, name=None):
        self.page = page
        self.name = name
        page.context.add_init_script(FAULTY_LINE)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def press(self, *names):
        # By keyboard, since the table takes two quick clicks on one spot for a double tap.
        for name in names:
            expect(self.button(name)).to_be_enabled()
            self.button(name).press("Enter")

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def words(self, text):
        return self.page.get_by_text(text).filter(visible=True)

    def sees(self, text):
        expect(self.words(text).first).to_be_visible()

    def plate(self, name):
        return self.page.get_by_role("group", name=name, exact=True)

    @property
    def hand(self):
        return self.page.get_by_role("group", name="Your hand").get_by_role("button")

    def card(self, code):
        return self.hand.filter(has=self.page.locator(f'[data-card="{code}"]'))

    def holds(self, cards):
        expect(self.hand).to_have_count(len(cards.split()))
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
        self.page.goto("about:blank")

    def from_menu(self, *names):
        self.press("Menu", *names)

    def draw(self):
        held = self.hand.count()
        self.press("Draw")
        expect(self.hand).to_have_count(held + 1)

    def meld(self, cards):
        for code in cards.split():
            self.card(code).press("Space")
        self.press("Meld")
        expect(self.card(cards.split()[0])).to_have_count(0)

    def discard(self, code, *, playable=False):
        self.card(code).press("Space")
        self.press("Discard")
        if playable:
            self.press("Discard anyway")
        expect(self.card(code)).to_have_count(0)


class Family:
    """Ann hosts on a computer; Zoë and Fox have phones."""

    def __init__(self, server, new_page):
        self.server = server
        self.new_page = new_page
        self.ann = Person(new_page("desktop"), ANN)
        self.zoe = Person(new_page("phone"), ZOE)
        self.fox = Person(new_page("phone", color_scheme="dark"), FOX)
        self.link = self.ann.open_lobby(home_url(server))

    def __iter__(self):
        return iter((self.ann, self.zoe, self.fox))

    def gather(self):
        self.zoe.join(self.link)
        self.fox.join(self.link)
        return self

    def deal(self):
        self.ann.press("Deal")
        for person in self:
            expect(person.hand.first).to_be_visible()
        return self

    def newcomer(self, name=None):
        person = Person(self.new_page("phone"), name)
        person.page.goto(self.link)
        return person

    def ann_goes_out(self):
        self.ann.draw()
        self.ann.meld("3H 4H 5H 6H 7H")
        self.ann.discard("KC")

    def ann_discards_a_card_that_fits(self):
        self.ann.draw()
        self.ann.meld("3H 4H 5H 6H")
        self.ann.discard("7H", playable=True)
