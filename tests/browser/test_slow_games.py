"""A slow game in real browsers, in which no two people are ever connected at once."""

import json
import re

import pytest
from playwright.sync_api import expect

from family import ANN, HANDS, ZOE, Person, home_url
from rummy5000.app.games.registry import Tables
from support.decks import stacked_deck
from support.push_service import push_service
from support.servers import running_server, wait_until

# Ann leads. She draws the 9♣, Zoë the 4♠, and Ann then the 3♥, with which she goes out.
DECK = stacked_deck(HANDS[0], HANDS[2], pile="KD", stock="9C 4S 3H")

# In place of the browser's own push service, which a test must not reach.
PUSH_MANAGER = """
const kept = () => localStorage.subscribed ? {
  toJSON: () => (SUBSCRIPTION),
  unsubscribe: async () => localStorage.removeItem("subscribed"),
} : null;
if (window.PushManager) {
  PushManager.prototype.getSubscription = async () => kept();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.subscribed = applicationServerKey;
    return kept();
  };
}
"""

# Chromium forgets a notification if its list is read while that one is on its way to the screen.
# So the worker reads the list once, afterwards.
WATCH = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = async (...notification) => {
    await show(...notification);
    self.shown = (await registration.getNotifications()).map(({ title, data }) => [title, data]);
  };
}"""
# Runs in the service worker. Only a real tap may open a window, so this notes the address instead.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  clients.openWindow = (address) => address;
  const tap = new NotificationEvent("notificationclick", { notification });
  return new Promise((waitUntil) => dispatchEvent(Object.assign(tap, { waitUntil })));
}"""


def deliver(page, server, message):
    """Hand a message to the real service worker, as a push service would. Returns what it shows."""
    page.goto(f"{server.url}/other-homes")
    tools, workers = page.context.new_cdp_session(page), []
    tools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda w: workers.extend(w["registrations"])
    )
    tools.send("ServiceWorker.enable")
    wait_until(lambda: page.evaluate("true") and workers, "the service worker")
    worker = page.context.service_workers[-1]
    worker.evaluate(WATCH)
    push = {"origin": server.url, "registrationId": workers[0]["registrationId"]}
    tools.send("ServiceWorker.deliverPushMessage", {**push, "data": json.dumps(message)})
    return wait_until(lambda: worker.evaluate("self.shown"), "the notification", timeout=30)


@pytest.fixture
def service():
    with push_service() as service:
        yield service


@pytest.fixture
def server(service):
    with running_server(decks=[DECK], pace=0.01, push_services=[service.origin]) as server:
        yield server


def test_a_slow_game_with_nobody_online_together(server, service, new_page, check_page):
    ann = Person(new_page("phone"), ANN)
    zoe = Person(new_page("phone", permissions=["notifications"]), ZOE)
    key = zoe.page.request.get(f"{server.url}/notifications/key").json()["key"]
    phone = service.browser(key)
    zoe.page.add_init_script(PUSH_MANAGER.replace("SUBSCRIPTION", json.dumps(phone.subscription)))

    def leave(person):
        person.leave()
        wait_until(
            lambda: server.app.state.application[Tables].in_memory == 0, "the table to sleep"
        )

    ann.open_lobby(home_url(server))
    ann.field("Pace").select_option("slow")
    ann.sees("only over HTTPS")
    table = f"/t/{ann.id}"
    leave(ann)

    zoe.join(server.url + table)
    assert "localStorage" in zoe.page.evaluate("String(PushManager.prototype.subscribe)")
    assert zoe.page.evaluate("localStorage.subscribed") is None
    zoe.press("Turn notifications on")
    zoe.sees("This device is told")
    assert zoe.page.evaluate("localStorage.subscribed") == key
    check_page(zoe.page)
    leave(zoe)

    ann.page.goto(home_url(server) + table)
    ann.press("Deal")
    ann.dealt().draw()
    ann.discard("9C")
    ann.sees("You can come back later")
    ann.from_menu("Messages")
    ann.field("Your message").fill("<i>Your go</i>")
    ann.press("Send")
    expect(ann.field("Your message")).to_have_value("")
    check_page(ann.page)
    leave(ann)

    assert phone.titles(1) == ["Your turn"]
    assert deliver(zoe.page, server, phone.shown[0]) == [["Your turn", table]]
    other = zoe.page.request.post(f"{server.url}/new", form={"pace": "slow", "bot": "easy"}).url
    opened = zoe.page.context.service_workers[-1].evaluate(TAP)
    assert opened == table
    zoe.page.goto(server.url + opened)
    expect(zoe.page.get_by_role("list", name="Since you left")).to_contain_text(
        "Ann discarded the 9♣"
    )
    check_page(zoe.page)
    zoe.press("Play it back")
    playback = zoe.page.get_by_role("dialog", name="Since you left")
    expect(playback.get_by_role("status")).to_contain_text("Ann discarded the 9♣")
    check_page(zoe.page)
    zoe.press("Back to the game")
    zoe.sees("<i>Your go</i>")
    zoe.press("Hide this")
    zoe.draw()
    zoe.discard("4S")
    zoe.page.get_by_role("link", name="Next game").press("Enter")
    expect(zoe.page).to_have_url(other)
    leave(zoe)

    ann.page.goto(home_url(server))
    ann.page.get_by_role("link", name=re.compile("Your turn")).press("Enter")
    ann.press("Carry on")
    ann.draw()
    ann.meld("3H 4H 5H 6H 7H")
    ann.discard("KC")
    ann.sees("Round 1: You went out.")
    leave(ann)

    zoe.page.goto(server.url + table)
    expect(zoe.page.get_by_role("list", name="Since you left")).to_contain_text("Ann went out")
    zoe.press("Carry on")
    zoe.sees("Round 1: Ann went out.")
    check_page(zoe.page)
    zoe.press("Carry on")
    state = zoe.until(lambda state: not state["you"]["unread"])
    assert (state["round"]["number"], state["phase"]) == (2, "play")
    assert not any(seat["away"] for seat in state["seats"])
