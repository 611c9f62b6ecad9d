"""A first visit, saved games from the first format, and a new release over them."""

import hashlib
import json
import re
import shutil
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from pocket_screen import START_MS, Pocket
from rummy5000.app.host import Host
from support.players import Player
from support.servers import running_server

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]  # for the site's build

FROZEN = Path(__file__).parents[2] / "fixtures/pocket-1/backup.json"
STYLES = "app/static/pages/home/first.css"
# As a released version left them, and not by way of today's restore.
PUT_RECORDS = """async ([name, records]) => {
  const opening = indexedDB.open(name, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("records");
  await new Promise((opened) => { opening.onsuccess = opened; });
  const transaction = opening.result.transaction("records", "readwrite");
  for (const [key, value] of Object.entries(records)) {
    transaction.objectStore("records").add(JSON.stringify(value), key);
  }
  await new Promise((saved) => { transaction.oncomplete = saved; });
  opening.result.close();
}"""
LOOK_FOR_UPDATE = """async () => {
  const { installing } = await (await navigator.serviceWorker.ready).update();
  await new Promise((changed) => installing.addEventListener("statechange", changed));
  return installing.state;
}"""
PLAY_AS_RECORDED = """async ([form, commands]) => {
  const made = await fetch("app/new", { method: "POST", body: new URLSearchParams(form) });
  const path = made.url.split("/app")[1];
  await new Promise((over, fail) => {
    let state = {};
    setTimeout(() => fail(new Error(JSON.stringify([state.at, commands[0]]))), 120_000);
    const line = rummy5000Shell.connect(`${path}/ws`, (text) => {
      const message = JSON.parse(text);
      if (message.type === "refused") fail(new Error(text));
      state = { ...state, ...message.state };
      if (state.phase === "over") over();
      const [next] = commands;
      if (next?.phase !== state.phase || (next.keys.at ?? next.keys.window) !== state.at) return;
      line.send(JSON.stringify({ type: next.kind, id: `${commands.length}`, ...next.keys }));
      commands.shift();
    });
  });
  return (await fetch(`app${path}/game.rummy`)).text();
}"""

SEEDED = "import random; app.host.chance = lambda _, rng=random.Random(7): rng"


def next_release(site, folder):
    """The same site with one style more."""
    shutil.copytree(site, folder)
    styles = (site / STYLES).read_bytes() + b".first { --release: 2; }"
    (folder / STYLES).write_bytes(styles)
    heading, _, source = (site / "service-worker.js").read_text(encoding="utf-8").partition(";\n")
    release = json.loads(heading.partition(" = ")[2]) | {"version": "next"}
    release["files"][STYLES]["hash"] = hashlib.sha256(styles).hexdigest()
    script = f"globalThis.release = {json.dumps(release)};\n{source}"
    (folder / "service-worker.js").write_text(script, encoding="utf-8")
    return folder


def release_shown(you):
    read = "first => getComputedStyle(first).getPropertyValue('--release').trim()"
    return you.frame.locator(".first").evaluate(read)


def test_an_update_comes_whole_and_between_games_and_old_games_open_in_it(
    site, host, phone, tmp_path
):
    frozen = json.loads(FROZEN.read_bytes())
    phone.goto(f"{host.url}app/licences.txt")
    phone.evaluate(PUT_RECORDS, ["rummy5000 /family/cards/", frozen["records"]])
    you = Pocket(phone, host.url).install()
    you.go("/")
    you.follow("Against")
    you.holds("3H 4H 5H 9C KC")

    host.folder = next_release(site, tmp_path / "next")
    whole = (host.folder / STYLES).read_bytes()
    (host.folder / STYLES).write_bytes(whole[:-9])
    assert phone.evaluate(LOOK_FOR_UPDATE) == "redundant"
    (host.folder / STYLES).write_bytes(whole)
    host.asked.clear()
    assert phone.evaluate(LOOK_FOR_UPDATE) == "installed"
    assert not [path for path in host.asked if "runtime" in path]
    host.stop()

    you.play("3H 4H 5H", "Meld")
    expect(you.notice("update")).to_have_count(0)
    you.go("/")
    assert release_shown(you) == ""
    with phone.expect_event("load"):
        you.notice("update").get_by_role("button").click()
    assert release_shown(you.started()) == "2"
    assert len([name for name in phone.evaluate("caches.keys()") if "snapshot" not in name]) == 1
    you.follow("Against")
    you.holds("9C KC")

    you.go("/device")
    backup = you.download(you.button("Back up")).path()
    assert json.loads(backup.read_bytes())["records"].keys() > frozen["records"].keys()
    you.choose_file(FROZEN)
    you.sees("has every game in that backup already")
    assert phone.evaluate("localStorage['rummy5000.lessons']") == frozen["settings"]["lessons"]

    # This backup's puzzles are a, b and c, with a rating of 871 and a best streak of 2.
    ours = {"rating": 700, "streak": 0, "bestStreak": 1, "tried": 2, "seen": ["c", "d"]}
    phone.evaluate("text => { localStorage['rummy5000.puzzles'] = text; }", json.dumps(ours))
    you.choose_file(FROZEN.parents[1] / "v3/pocket/backup.json")
    you.sees("games were restored")
    joined = json.loads(phone.evaluate("localStorage['rummy5000.puzzles']"))
    assert joined == ours | {"rating": 814, "bestStreak": 2, "tried": 4, "seen": list("abcd")}
    you.go("/progress")
    you.frame.get_by_text("The review is complete.").wait_for(state="attached", timeout=START_MS)
    you.go("/")
    you.sees("Next to beat")


def test_a_tap_on_the_first_visit_deals_and_a_seeded_game_is_the_servers(host, phone, monkeypatch):
    you = Pocket(phone, host.url)
    phone.goto(host.url)
    you.press("Play now")
    expect(you.hand.get_by_role("button").first).to_be_visible(timeout=START_MS)
    host.stop()
    you.go("/")

    form, commands, rng = {"bot": "medium", "rules": '{"rounds": 2}'}, [], Random(1)
    chance = Random(7)  # a whole number, since a float seeds differently in a 32-bit Python
    monkeypatch.setattr(Host, "chance", lambda *_: chance)
    with running_server(pace=0) as server, Player(server) as player:
        player.open("/new", **form)
        while player.state["phase"] != "over":
            # With no pauses the cut is made for the player, on both sides alike.
            if player.state["phase"] != "cut" and (command := player.next_command(rng)):
                kind, keys = command
                commands.append({"kind": kind, "keys": keys, "phase": player.state["phase"]})
                player.do(kind, **keys)
            else:
                player.receive()
        on_server = player.get(f"/t/{player.table}/game.rummy").text

    you.python(f"{SEEDED}; app.host.pause_scale = 0")
    assert on_server.count("discard") > 4
    in_pocket = phone.evaluate(PLAY_AS_RECORDED, [form, commands])
    # No seed may give away a deck's salt, so it and its hash differ each time.
    seal = re.compile(r"^(salt|hash) \w+$", re.MULTILINE)
    assert seal.sub(r"\1", in_pocket) == seal.sub(r"\1", on_server)
