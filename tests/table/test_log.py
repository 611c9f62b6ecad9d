"""The log: any commands in any order leave a sound table, and what was stored can be read."""

import asyncio
import contextlib
import json
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import get_args

import pytest

from rummy5000 import IllegalMove, Round
from rummy5000.app.games.table_log import TableLog, create_table, load_table
from rummy5000.engine.rules import PRESETS
from rummy5000.ports.logs import new_id
from rummy5000.protocol import commands
from rummy5000.protocol.refusal import Refusal
from rummy5000.records.game_file import read_game, replay, write_game
from rummy5000.storage.store import Store
from rummy5000.table.fold.entries import fold
from rummy5000.table.model import events, snapshot
from rummy5000.table.model.events import read_entry
from rummy5000.table.ports import Ports
from rummy5000.table.present import questions
from rummy5000.table.present.scene import events_for
from rummy5000.table.record import game_record
from support.tabletop import Tabletop, as_json

PEOPLE = ("Ann", "Bob", "Cy", "Di")
FIXTURES = Path(__file__).parents[1] / "fixtures"
HOUSE_RULES = [
    *PRESETS.values(),
    {"caller_may_meld": True, "after_rummy": "caller", "stolen_wild": "keep"},
    {"last_card": "out", "wild_from": "extra_card", "always_wild": ["2"]},
    {"last_card": "forbid", "top_discard": "meld", "stock_out": "first_pass"},
]


def any_command(top, rng):
    seat = rng.randrange(len(top.table.seats) + 1)
    asked = rng.choice([0, *(request.id for request in top.table.requests)])
    return rng.choice(
        [
            ("join", {"name": rng.choice(PEOPLE)}),
            ("leave", {}),
            ("add_bot", {"level": "easy"}),
            ("deal", {}),
            ("arrange", {"order": rng.sample(range(3), 3)}),
            ("configure", {"calls": rng.choice(["race", "relaxed", "sharp"])}),
            ("configure", {"turn_seconds": rng.choice([None, 15])}),
            ("remove", {"seat": seat, "name": rng.choice(["Di", "Max"])}),
            ("request_seat", {"seat": seat, "name": "Sam"}),
            ("vote", {"request": asked, "yes": rng.random() < 0.8}),
            ("stand_in", {"seat": seat, "on": rng.random() < 0.3}),
            ("call", {"choose": True}),
            ("cut", {"place": rng.randrange(60)}),
            *((kind, {}) for kind in ("undo", "call", "pass", "ready", "skip", "act_as_host")),
        ]
    )


def play_by_asking(top, who, rng):
    """Whatever a question offers must be accepted, so nothing here may be refused."""
    state = top.state(who)
    cards = tuple(rng.sample(state["hand"], min(len(state["hand"]), rng.choice([1, 2, 3, 4]))))
    about = {"depth": rng.randint(1, 5)} if state["board"]["step"] == "pickup" else {"cards": cards}
    answer = questions.answer(
        top.table, who, commands.Ask(type="ask", id="1", at=state["at"], **about)
    )
    if answer.get("move"):
        moves = [answer["move"], *answer["way"]]
    elif answer.get("plays"):
        moves = rng.choice(answer["plays"])["moves"]
    else:
        moves = [rng.choice(state["legal"])]
    top.do(who, "move", moves=moves)


def step_at_random(top, rng):
    who, roll = rng.choice(PEOPLE), rng.random()
    mover = None if top.table.turn is None else top.table.seats[top.table.turn].visitor
    if roll < 0.05:
        top.present ^= {who}
    elif roll < 0.15:
        top.wait(rng.choice([500, 3000, 20_000]))
    elif roll < 0.5 and mover and not top.table.bot_has_turn():
        play_by_asking(top, mover, rng)
    else:
        kind, keys = any_command(top, rng)
        top.present.add(who)
        with contextlib.suppress(Refusal, IllegalMove):
            top.do(who, kind, **keys)


def check_hidden_cards_change_nothing(top, who, rng):
    table = top.table
    if table.play and not table.play.round.over:
        other = Round.sample(table.play.round.view(table.seat_of(who)), rng)
        redealt = replace(table, play=replace(table.play, round=other, seen=other.view(None)))
        assert as_json(top.scene(redealt).state_for(who, legal=True)) == top.state(who)


@pytest.mark.parametrize("seed", range(len(HOUSE_RULES)))
def test_any_commands_in_any_order_leave_a_sound_table(seed):
    rng = Random(seed)
    rules = {**HOUSE_RULES[seed % len(HOUSE_RULES)], "target": 1000}
    top = Tabletop("Ann", "Bob", bots=["medium"] * (1 + seed % 4), rules=rules, seed=seed)
    while len(top.table.scores) < 2 and not top.table.over:
        step_at_random(top, rng)
        top.state(rng.choice(PEOPLE))
        if rng.random() < 0.03:
            check_hidden_cards_change_nothing(top, rng.choice(PEOPLE), rng)
    assert replay(read_game(write_game(top.record()).encode())).totals == top.table.totals


def stored_log(path):
    return [read_entry(json.loads(line)) for line in path.read_text("utf-8").splitlines()]


def test_every_kind_of_event_is_in_a_stored_log_that_still_folds():
    """A new kind of event brings a new log, such as fixtures/v2/table-log-chat.jsonl."""
    kinds = set()
    for entries in map(stored_log, FIXTURES.glob("v*/table-log*.jsonl")):
        assert fold(entries).version == len(entries)
        kinds |= {type(event) for entry in entries for event in entry.events}
    assert kinds == set(get_args(events.Event))


def test_a_log_from_the_first_version_still_gives_its_game():
    entries = stored_log(FIXTURES / "v1/table-log.jsonl")
    table = fold(entries)
    assert table.totals == replay(game_record(table, entries)).totals == (600, 265, 295)


def test_loading_folds_one_round_and_a_snapshot_that_cannot_be_read_is_passed_over(
    new_database, monkeypatch
):
    top = Tabletop("Ann", bots=["easy"])
    top.do("Ann", "deal")
    top.do("Ann", "stand_in", seat=0, on=True)
    for _ in range(2):
        top.wait(3_600_000)
        top.do("Ann", "ready")
    top.wait(5000)
    first, *rest = map(read_entry, top.log)

    ports = Ports(int, None, Random(0))

    async def save_and_load():
        async with Store(new_database()) as store:
            table, table_id = (
                fold([first]),
                (await create_table(store.logs, new_id(), [first], ports)).id,
            )
            for entry in rest:
                before, table = table, fold([entry], table)
                assert await TableLog(store.logs, table_id, ports).append(
                    entry, before, table, None
                )
            assert len((await store.logs.load(table_id)).events) < 8
            _, quick = await load_table(store.logs, table_id)
            monkeypatch.setattr(snapshot, "FORMAT", snapshot.FORMAT + 1)
            _, slow = await load_table(store.logs, table_id)
            return quick, slow

    quick, slow = asyncio.run(save_and_load())
    assert len(quick.feed) < len(slow.feed)
    for loaded in (quick, slow):
        assert as_json(top.scene(loaded).state_for("Ann", legal=True)) == top.state("Ann")
        assert as_json(events_for(loaded, "Ann", None)) == top.events("Ann")
