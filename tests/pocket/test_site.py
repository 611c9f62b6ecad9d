"""The pocket edition's routes, store and backup, with no browser."""

import asyncio
import functools
import html
import json
import re
from pathlib import Path

import pytest

from rummy5000 import web
from support.pocket_device import ROOT, MemoryDevice, Phone

FROZEN = (Path(__file__).parents[1] / "fixtures/pocket-1/backup.json").read_bytes()


def run(test):
    return functools.wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


def frozen_device():
    records = json.loads(FROZEN)["records"]
    return MemoryDevice({key: json.dumps(record) for key, record in records.items()})


async def link_of(phone, kind, finished):
    [log] = await phone.host.logs.of_visitor("", kind, finished=finished)
    return f"/t/{log.id}" if kind == "table" else f"/scorepad/{log.id}"


@pytest.mark.parametrize("language", ["en", "es"])
@run
async def test_every_link_and_form_leads_somewhere_over_games_of_the_first_format(language):
    phone = await Phone.open(frozen_device())
    waiting, seen = [f"{ROOT}/"], {f"{ROOT}/licences.txt"}
    while waiting:
        address = waiting.pop()
        answer = await phone.ask("GET", address, language=language, wants_page=True)
        assert answer.status == 200, address
        page = answer.body.decode(errors="replace")
        assert not re.findall(r'(?:href|src|action)="/[^"]*', page), address
        for action in re.findall(rf'action="{ROOT}([^"?]*)', page):
            phone.app.find("POST", action)  # which raises if there is no such route
        links = set(map(html.unescape, re.findall(rf'<a [^>]*href="({ROOT}[^"#]*)', page)))
        waiting += links - seen
        seen |= links
    endings = {address.partition("?")[0].rpartition("/")[2] for address in seen}
    assert endings >= {"review", "replay", "progress", "import", "edit", "device", "game.rummy"}


def test_a_script_that_goes_somewhere_minds_the_sub_path():
    going = re.compile(r"(location\.(assign|replace)\(|replaceState\([^,]*, \"\",|\bfetch\()[^;]*;")
    placed = re.compile(r"onSite|location\.pathname|\((address|table)\)|\"\", address\)")
    server_only = re.compile(r"pocket/|pages/(device|data|room)/|/(friends|lobby|slow)/")
    strays = [
        f"{path.name}: {found[0]}"
        for path in web.FOLDER.rglob("*.js")
        if not server_only.search(path.relative_to(web.FOLDER).as_posix())
        for found in going.finditer(path.read_text(encoding="utf-8"))
        if not placed.search(found[0])
    ]
    assert strays == []


@run
async def test_a_move_that_is_not_saved_is_not_shown_and_counts_once_when_it_is():
    phone = await Phone.open(frozen_device())
    async with phone.table(await link_of(phone, "table", False)) as you:
        before, phone.device.full = dict(you.state), True
        assert (await you.move("meld 3H 4H 5H"))["code"] == "not_saved"
        assert you.state["hand"] == before["hand"]
        assert (await phone.ask("POST", "/play")).status == 503
        phone.device.full = False
        assert (await you.move("meld 3H 4H 5H"))["type"] == "ok"
        assert len(you.state["melds"]) == 1


@run
async def test_a_second_worker_on_one_store_cannot_fork_a_game():
    first = await Phone.open(frozen_device())
    second, link = await Phone.open(first.device), await link_of(first, "table", False)
    async with first.table(link) as here, second.table(link) as there:
        assert (await here.move("meld 3H 4H 5H"))["type"] == "ok"
        saved = dict(first.device.records)
        assert (await there.move("discard KC"))["type"] == "refused"
        assert first.device.records == saved


@run
async def test_a_backup_restores_all_once_and_keeps_a_game_that_went_on_both_ways():
    phone = await Phone.open()
    assert "3 games" in (await phone.json("POST", "/device/restore", FROZEN))["said"]
    assert phone.host.on_device.name == "Ann"
    pad = await phone.json("GET", f"{await link_of(phone, 'scorepad', False)}/state")
    assert pad["names"] == ["Ann", "Zoë"]
    saved = dict(phone.device.records)
    assert "already" in (await phone.json("POST", "/device/restore", FROZEN))["said"]
    assert phone.device.records == saved

    other, link = await Phone.open(frozen_device()), await link_of(phone, "table", False)
    for each, move in ((phone, "meld 3H 4H 5H"), (other, "discard KC")):
        async with each.table(link) as you:
            await you.move(move)
    backup = (await other.ask("POST", "/device/backup", {})).body
    for _ in range(2):
        await phone.ask("POST", "/device/restore", backup)
    assert len(await phone.host.logs.of_visitor("", "table", finished=False)) == 2
    assert [saved.name for saved in phone.host.on_device.rule_sets] == ["Sunday"]
    async with phone.table(link) as you:
        assert len(you.state["melds"]) == 1


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "not a whole backup"),
        (b"[" * 100_000, "not a whole backup"),
        (FROZEN[:-50], "not a whole backup"),
        (FROZEN.replace(b'"format": 1', b'"format": 2'), "newer version"),
        (FROZEN.replace(b"/00000002", b"/00000099"), "damaged"),
        (FROZEN.replace(b'"draw"', b'"discard 2C"'), "damaged"),
    ],
    ids=range(6),
)
@run
async def test_a_bad_backup_changes_nothing(file, cause):
    phone = await Phone.open()
    assert cause in (await phone.json("POST", "/device/restore", file))["detail"]
    assert phone.device.records == {}


@run
async def test_the_review_and_progress_stream_and_a_deleted_game_leaves_no_record():
    phone = await Phone.open(frozen_device())
    link = await link_of(phone, "table", True)
    for address in (f"{link}/findings?alone=1", "/progress/games"):
        async with phone.line(address) as (_, said):
            assert (await said.get()).startswith("found {")
            assert await said.get() == "end null"
    await phone.ask("POST", f"{link}/delete")
    assert not [key for key in phone.device.records if link[3:] in key]
    assert (await phone.ask("GET", link)).status == 404


@pytest.mark.parametrize(
    ("method", "address", "more", "status", "cause"),
    [
        ("GET", "/join", {}, 404, "needs no server"),
        ("GET", "/scorepad/nothing", {}, 404, "no scorepad"),
        ("GET", "/history?page=x", {}, 400, "page"),
        ("GET", "/rules?target=soon", {}, 400, "rules in this link"),
        ("POST", "/new", {"form": [("calls", "loud")]}, 400, "calls"),
        ("POST", "/new", {"form": [("name", "Ann")]}, 400, "bots"),
        ("POST", "/scorepad", {"body": {"names": ["Ann", "ann"]}}, 400, "nn"),
        ("POST", "/api/rules/sets", {"body": {}}, 400, "Give these rules a name"),
    ],
)
@run
async def test_a_bad_request_is_told_why(method, address, more, status, cause):
    answer = await (await Phone.open()).ask(method, address, **more)
    assert answer.status == status
    assert cause in json.loads(answer.body)["detail"]
