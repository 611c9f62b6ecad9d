"""A phone's store, and its backup, as version 0.1 left them."""

import asyncio

import pytest

from support.frozen import FIXTURES, frozen_json, sheet_lines, table_facts
from support.pocket_device import MemoryDevice, Phone

SHOWN = frozen_json("v3/pocket/shown.json")


async def updated():
    return await Phone.open(MemoryDevice(frozen_json("v3/pocket/store.json")))


async def restored():
    phone = await Phone.open()
    backup = (FIXTURES / "v3/pocket/backup.json").read_bytes()
    assert (await phone.json("POST", "/device/restore", backup))["settings"] == SHOWN["settings"]
    return phone


async def check_table(phone, shown):
    async with phone.table(f"/t/{shown['id']}") as you:
        if you.state["cover"] and shown["state"]["hand"]:
            assert you.state["hand"] is None
            await you.send("show_cards", at=you.state["at"], seat=you.state["cover"]["seat"])
        assert table_facts(you.state) == shown["state"]
        assert shown.get("puzzle", {}).items() <= you.state.get("puzzle", {}).items()
        return you.state


@pytest.mark.parametrize("opened", [updated, restored])
def test_everything_is_as_it_was_left(opened):
    async def check():
        phone = await opened()
        states = {name: await check_table(phone, shown) for name, shown in SHOWN["tables"].items()}
        assert states["puzzle, tried"]["puzzle"]["verdict"]["solved"]
        assert states["puzzle"]["puzzle"]["verdict"] is None
        sheet = await phone.ask("GET", f"{SHOWN['scorepad']['link']}/scores.csv")
        assert sheet_lines(sheet.body) == SHOWN["scorepad"]["sheet"].splitlines()
        (saved,) = (await phone.json("GET", "/api/rules/sets"))["saved"]
        assert (saved["name"], saved["changes"]) == ("Sunday", {"target": 2500, "jokers": 2})
        for page in ("/", "/history", "/standings", "/progress", "/daily"):
            assert (await phone.ask("GET", page)).status == 200, page

    asyncio.run(check())
