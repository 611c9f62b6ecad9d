"""Record all that each seat and a watcher receive over whole games, and look for hidden cards."""

import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from rummy5000.engine.core.cards import parse_card, tidy
from rummy5000.engine.deal import full_deck
from rummy5000.engine.names import card_name
from rummy5000.engine.rules import Rules
from rummy5000.records.game_file import read_game
from support.ledgers import saved_history
from support.push_service import push_service
from support.servers import running_server, server_process, wait_until

PACK = full_deck(Rules(), 4)
TWO_ROUNDS = '{"rounds": 2}'
SPOKEN = {str(card_name(card)): card for card in PACK}
CARD = r"(?:10|[2-9AJQK])[CDHS♣♦♥♠](?!\w)"
# What a wild stands for is a place in a run, and says nothing of where that card is.
DECLARED = re.compile(rf'(?:=|"as": "|\(as ){CARD}')
# Nor do the cards that could steal it, which anyone can work out from the melds.
THIEVES = re.compile(r'"thieves": \[[^]]*]')
# A hint's reasons name cards that would help, wherever they are. test_twin_decks.py shows that no
# hidden card changes them.
REASONS = re.compile(r'"reason": "[^"]*"')
WRITTEN = re.compile(rf"(?<!\w){CARD}")


def cards_in(text):
    written = {tidy(card) for card in WRITTEN.findall(DECLARED.sub("", THIEVES.sub("", text)))}
    assert all(parse_card(card) >= 0 for card in written)
    return written | {card for name, card in SPOKEN.items() if name in text}


def seen_by(history, seat):
    """For each version, the cards that this seat has had before its eyes in the round."""
    seen, by_version = set(), {}
    for _, table in history:
        if table.play is None:
            seen = set()
        elif table.play.round.over:
            seen = set(PACK)
        else:
            view = table.play.round.view(seat)
            laid = {card.card for meld in view.melds for card in meld.cards}
            seen = seen | laid | {*view.hand, *view.pile, *view.upcards}
        by_version[table.version] = seen
    return by_version


def leaks(messages, history, seat, shared=()):
    """A device with `shared` seats may know a seat's cards only after asking to see them."""
    by_seat = {knower: seen_by(history, knower) for knower in {seat, *shared}}
    version, found, state = 0, [], {}
    for message in messages:
        state |= message.get("state", {})
        known = by_seat[state["you"]["seat"] if shared and not state["cover"] else seat]
        version = message.get("version", version)
        table = history[version - 1][1]
        if message["type"] == "state":
            # Events from before the latest deal tell of a round that has been shown in full.
            deals = [at for at, event in enumerate(message["events"]) if event["kind"] == "deal"]
            events = message["events"][max(deals, default=0) :] if table.play else []
            message = {**message, "events": events}
        text = json.dumps(message, ensure_ascii=False)
        if (
            hidden := cards_in(REASONS.sub("", text) if "steps" in message else text)
            - known[version]
        ):
            found.append((version, hidden, text))
        if table.shuffle and known[version] != set(PACK) and table.shuffle.salt in text:
            found.append((version, "the salt", text))
    return found


def use_everything(person, rng):
    """Play to the end, and on the way ask, undo, blunder, reload and download."""
    pages = []
    while person.state["phase"] != "over":
        state, roll = person.state, rng.random()
        at, hand = state["at"], state["hand"] or []
        if roll > 0.3 and state["cover"] and state["cover"]["seat"] is not None:
            person.send("show_cards", at=at, seat=state["cover"]["seat"])
        elif roll < 0.02:
            person.hang_up()
            person.visit()
        elif roll < 0.04:
            for path in (
                "/api/tables",
                *(f"/t/{person.table}{end}" for end in ("", "/game.rummy")),
            ):
                pages.append((path, person.get(path).text, person.visit().state["sheet"]["rounds"]))
        elif roll < 0.08:
            person.send(rng.choice(["call", "pass", "ready"]), window=at)
        elif roll < 0.1 and state["cover"]:
            person.send("hint", at=at)
        elif roll < 0.12:
            blunders = [["take 30"], ["draw", "draw"], ["rummy m1"], ["pass"], ["nonsense"]]
            person.send("move", at=at, moves=rng.choice(blunders))
        elif roll < 0.2:
            person.send("ask", at=at, cards=rng.sample(hand, min(len(hand), rng.randint(1, 3))))
        elif roll < 0.25:
            person.send("ask", at=at, depth=rng.randint(1, 6))
        elif roll < 0.4 and state["you"]["undo"]:
            person.send("undo", at=at)
        elif command := person.next_command(rng):
            named = {"seat": state["you"]["seat"]} if command[0] in ("call", "pass") else {}
            person.send(command[0], **command[1], **named)
        elif not state["cover"] or state["cover"]["seat"] is None:
            person.receive()
    return pages


@pytest.fixture(scope="module")
def server(new_database):
    with server_process(database=new_database(), pace=0.005) as process:
        yield process


@pytest.mark.parametrize("calls", ["race", "relaxed", "sharp"])
def test_nobody_is_sent_a_card_that_they_should_not_know_yet(server, gather, player, calls):
    seated = gather(server, "Ann", "Bob", "Cy", bot="medium", calls=calls, rules=TWO_ROUNDS)
    people = [*seated, player(server).visit(seated[0].table)]
    with ThreadPoolExecutor(len(people)) as threads:
        fetched = list(threads.map(use_everything, people, map(Random, range(len(people)))))

    history = saved_history(server.settings.database, people[0].table)
    last = history[-1][1]
    salts = {table.shuffle.salt: table.shuffle.number for _, table in history if table.shuffle}
    for person, pages in zip(people, fetched, strict=True):
        assert leaks(person.heard, history, person.state["you"]["seat"]) == []
        assert "fault" not in [message.get("code") for message in person.heard]
        everything = json.dumps([person.heard, pages])
        assert not [visitor for visitor in last.visitors if visitor in everything]
        for path, text, finished in pages:
            assert all(number <= len(finished) for salt, number in salts.items() if salt in text)
            if path.endswith(".rummy") and person in seated:
                assert all(round_.scores for round_ in read_game(text.encode()).rounds)
                assert text.count("\ndealer") <= len(finished)
            else:
                assert cards_in(text) == set()
    assert cards_in(server.log()) == set()
    assert '"error"' not in server.log()
    # The search can find a leak: what Ann was sent is more than a watcher may know.
    assert leaks(seated[0].heard, history, None)


@pytest.mark.parametrize("calls", ["relaxed", "sharp"])
def test_a_shared_device_is_sent_a_hand_only_in_its_turn_and_on_request(server, player, calls):
    form = {"person": ["Bob", "Cy"], "bot": "medium", "calls": calls, "target": 200}
    device = player(server).open("/new", **form)
    use_everything(device, Random(0))

    history = saved_history(server.settings.database, device.table)
    assert leaks(device.heard, history, None, shared=(0, 1, 2)) == []
    assert leaks(device.heard, history, None)
    state = {}
    for message, following in itertools.pairwise(device.heard):
        before, state = state, state | message.get("state", {})
        if state["hand"] is None:
            continue
        assert state["board"]["turn"] == state["you"]["seat"] or state["call"]
        if not before or before["hand"] is None or before["you"]["seat"] != state["you"]["seat"]:
            assert following["type"] == "ok"
            assert before["cover"]["seat"] == state["you"]["seat"]


def test_a_slow_game_hides_cards_in_playback_notifications_messages_and_hints(
    new_database, gather, player
):
    database, rng = new_database(), Random(0)
    with (
        push_service() as service,
        running_server(database=database, pace=0.002, push_services=[service.origin]) as server,
    ):
        people = gather(server, "Ann", "Bob", bot="medium", pace="slow", rules=TWO_ROUNDS)
        watcher = player(server).visit(people[0].table)
        phones = [service.subscribe(person) for person in people]
        by_seat = {person.state["you"]["seat"]: person for person in people}
        playbacks, turns = [], 0
        while (state := watcher.until(waits_for_a_person))["phase"] != "over":
            seat = state["board"]["turn"]
            person = by_seat[seat]
            person.until(lambda own, at=state["at"]: own["at"] == at)
            playbacks.append((seat, person.get(f"/t/{person.table}/missed").json()))
            if (turns := turns + 1) <= 4:
                person.do("say", text="Your go")
                person.do("hint", at=state["at"])
            person.play_on(rng, until=lambda own: not own["you"]["turn"])
            watcher.until(lambda seen, at=person.state["at"]: seen["at"] >= at)
        # The last round may end before a seat's turn.
        for seat, person in by_seat.items():
            playbacks.append((seat, person.get(f"/t/{person.table}/missed").json()))
        assert watcher.get(f"/t/{watcher.table}/missed").status_code == 404
        for phone in phones:
            wait_until(lambda got=phone.shown: any("won" in shown["title"] for shown in got))

    history = saved_history(database, watcher.table)
    for person in (*people, watcher):
        assert leaks(person.heard, history, person.state["you"]["seat"]) == []
    assert "Your go" in json.dumps(people[1].heard)
    assert "Your go" not in json.dumps(watcher.heard)
    assert cards_in(json.dumps([phone.shown for phone in phones], ensure_ascii=False)) == set()
    for seat, other in itertools.permutations(by_seat):
        own = [missed for reader, missed in playbacks if reader == seat]
        frames = [{"type": "frame", **frame} for missed in own for frame in missed["frames"]]
        assert leaks(frames, history, seat) == []
        assert leaks(frames, history, other)
        assert 1 in {sheet["result"]["number"] for missed in own for sheet in missed["sheets"]}


def waits_for_a_person(state):
    playing = state["phase"] == "play" and not state["seats"][state["board"]["turn"]]["bot"]
    return playing or state["phase"] == "over"
