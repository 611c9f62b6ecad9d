"""The sealed deck, the cut, and the page's own check of both."""

import hashlib
import itertools
import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from family import FOX, Family, Person, home_url
from rummy5000 import Round
from rummy5000.engine.deal import cut, deal_count
from rummy5000.records.game_file import commit_to_deck
from support.players import Player
from support.servers import running_server


@pytest.fixture(scope="module")
def server():
    # Slow enough that the server never cuts for someone who is there.
    with running_server(pace=10) as server:
        yield server


def play_out_the_round(family):
    """Quickly, over a second socket for each seat. The pages catch up afterwards."""
    rng = random.Random(1)
    for person in family:
        person.page.evaluate("line.deaf = true")
    with ExitStack() as stack:
        players = [stack.enter_context(Player(family.server)) for _ in family]
        for player, person in zip(players, family, strict=True):
            (cookie,) = person.page.context.cookies()
            player.http.cookies = {cookie["name"]: cookie["value"]}
            player.visit(family.link.rpartition("/")[2])
        for player in itertools.cycle(players):
            if player.refresh()["result"]:
                break
            if command := player.next_command(rng):
                player.send(command[0], **command[1])
    for person in family:
        person.page.evaluate("line.close()")
    return player.state["result"]


def test_a_cut_by_hand_and_the_deck_are_checked_after_the_round(server, new_page, check_page):
    family = Family(server, new_page).gather()
    ann, zoe, fox = family
    ann.unfold("More")
    fox.unfold("More")
    fox.field("Cut the deck by hand").check()
    ann.field("First dealer").select_option(index=1)
    ann.press("Deal")
    zoe.sees(f"{FOX} is cutting the deck.")
    seal = fox.page.get_by_role("region", name="Your cut").locator("code").inner_text()
    zoe.sees(seal)
    fox.field("Cards to lift").fill("17")
    check_page(fox.page)
    fox.press("Cut here")
    for person in family:
        expect(person.cards.first).to_be_visible()

    proof = play_out_the_round(family)["proof"]
    assert proof["cut"] == 17
    assert proof["hash"].startswith(seal)
    for person in family:
        expect(person.button("The deck checks out")).to_be_visible()
    fox.page.reload()
    fox.press("The deck checks out")
    for words in (
        "matches the seal shown before the cut",
        "It was cut where you chose.",
        "It gives the hand that you were dealt.",
        f"{FOX} cut the deck.",
        "What it does not prove",
    ):
        fox.sees(words)
    fox.words("See the deck").click()
    fox.sees(proof["salt"])
    check_page(fox.page)
    fox.press("Close")

    # A server that showed another deck would be caught.
    zoe.page.add_init_script("""
        const parse = JSON.parse;
        const swap = (key, value) => key === "deck" ? value.reverse() : value;
        JSON.parse = (text) => parse(text, swap);
    """)
    zoe.page.reload()
    zoe.press("The deck does not check out")
    zoe.sees("Not true: The deck matches the seal")
    zoe.press("Close")

    # The next cut is Ann's, and her browser makes it unasked.
    for person in family:
        person.press("Next round")
    expect(fox.page.get_by_role("list", name="Upcards")).to_be_visible()
    fox.sees("Round 2")


def test_a_cut_that_the_server_made_is_not_credited_to_a_seat(new_page):
    with running_server(pace=0) as server:
        ann = Person(new_page()).open(server, "/friends", bot="easy", dealer=0)
        ann.press("Deal")
        ann.dealt().from_menu("Players", "Take a break", "Close", "The deck checks out")
        ann.sees("The server cut for Max.")


def test_the_pages_sha256_is_the_real_one(server, phone):
    texts = ["Zoë 🦊", *("x" * length for length in range(200))]
    phone.goto(home_url(server))
    digests = phone.evaluate(
        """async (texts) =>
          texts.map((await import("/static/pages/table/fair-deal/sha256.js")).sha256)""",
        texts,
    )
    assert digests == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_each_kind_of_cheating_fails_its_own_check(server, phone):
    deck = [rank + suit for rank in ("A", *map(str, range(2, 11)), *"JQK") for suit in "CDHS"]
    random.Random(5).shuffle(deck)
    round_ = Round(players=3, dealer=1, deck=cut(deck, 20))
    dealt = round_.view(2)
    round_.play("draw")
    (drawn,) = set(round_.view(2).hand) - set(dealt.hand)
    seal = commit_to_deck(deck, "ab" * 16)
    proof = {"hash": seal, "salt": "ab" * 16, "deck": deck, "cut": 20}
    upcards = [{"card": card, "count": deal_count(card, dealt.rules)} for card in dealt.upcards]
    shown = {"dealer": 1, "upcards": upcards, "hash": seal}
    seen = {
        "hash": seal,
        "cut": {"hash": seal, "place": 20},
        "dealt": {"seat": 2, "cards": list(dealt.hand)},
        "draws": {str(dealt.stock - 1): drawn},
    }
    phone.goto(home_url(server))

    def failures(round_changes=(), **seen_changes):
        checks = phone.evaluate(
            """async (facts) =>
              (await import("/static/pages/table/fair-deal/deck-check.js")).checkDeck(...facts)""",
            [proof, shown | dict(round_changes), seen | seen_changes],
        )
        assert len(checks) == 5
        return [check["claim"] for check in checks if not check["holds"]]

    assert failures() == []
    assert failures(hash="0" * 64) == ["The deck matches the seal shown for this round."]
    assert failures(cut={"hash": seal, "place": 21}) == ["It was cut where you chose."]
    other_upcard = [upcards[0] | {"card": drawn}, *upcards[1:]]
    assert failures({"upcards": other_upcard}) == ["It gives the upcards that everyone saw."]
    other_hand = {"seat": 2, "cards": [drawn, *dealt.hand[1:]]}
    assert failures(dealt=other_hand) == ["It gives the hand that you were dealt."]
    assert failures(draws={"0": drawn}) == ["It gives the cards that you drew."]
