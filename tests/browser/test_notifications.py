"""The service worker and the page, beside a browser that changes its subscription or ignores tags.

The browser's own push service is replaced in both, since a test must not reach it.
"""

import json

import pytest

from family import ANN, Person
from support.push_service import push_service
from support.servers import running_server

PUSH_MANAGER = """{
  let subscribed = false;
  const device = { toJSON: () => (SUBSCRIPTION), unsubscribe: async () => (subscribed = false) };
  PushManager.prototype.getSubscription = async () => (subscribed ? device : null);
  PushManager.prototype.subscribe = async () => (subscribed = true) && device;
}"""
FIRE = """([type, fields]) => new Promise((waitUntil) => {
  const data = { json: () => fields };
  dispatchEvent(Object.assign(new Event(type), { waitUntil, data }));
})"""
AS_SAFARI = """() => {
  const show = registration.showNotification.bind(registration);
  registration.showNotification = (title, { tag, renotify, ...rest }) => show(title, rest);
}"""
TITLES = "async () => (await registration.getNotifications()).map((each) => each.title).sort()"


@pytest.fixture(scope="module")
def server():
    with push_service() as service, running_server(push_services=[service.origin]) as server:
        server.service = service
        yield server


def push_manager(server):
    """A script that gives out a new subscription, and that subscription's address."""
    subscription = server.service.browser("").subscription
    return PUSH_MANAGER.replace("SUBSCRIPTION", json.dumps(subscription)), subscription["endpoint"]


@pytest.fixture
def ann(server, new_page):
    """In a slow game's lobby, with notifications on. Each page that loads finds them dropped."""
    ann = Person(new_page("phone", permissions=["notifications"]), ANN)
    ann.page.add_init_script(push_manager(server)[0])
    ann.open_lobby(server.url)
    ann.field("Pace").select_option("slow")
    ann.press("Turn notifications on")
    ann.sees("This device is told")
    return ann


def test_the_worker_keeps_one_notification_a_table_and_renews_a_subscription(server, ann):
    (worker,) = ann.page.context.service_workers
    worker.evaluate(AS_SAFARI)
    for title, table in (("Older", "a"), ("Other", "b"), ("Newer", "a")):
        worker.evaluate(FIRE, ["push", {"title": title, "url": f"/t/{table}", "tag": table}])
    assert worker.evaluate(TITLES) == ["Newer", "Other"]

    script, endpoint = push_manager(server)
    worker.evaluate(f"() => {script}")
    with ann.page.context.expect_event("response", lambda r: r.request.method == "PUT") as sent:
        worker.evaluate(FIRE, ["pushsubscriptionchange", {}])
    assert (sent.value.status, sent.value.request.post_data_json["endpoint"]) == (204, endpoint)


def test_a_page_renews_a_dropped_subscription_unless_they_were_turned_off(ann):
    ann.page.reload()
    ann.sees("This device is told")
    ann.press("Turn notifications off")
    ann.sees("Be told of your turn")
    assert ann.page.evaluate("localStorage['rummy5000.notifications']") == "false"
