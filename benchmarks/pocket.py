"""The pocket edition in Chromium: its download, start, thinking and pages.

python benchmarks/pocket.py DIR...        each DIR is what ./pocket wrote, to set side by side

Each figure is given by the clock, and by the processor time of the renderer, where the pages and
the workers run. Other work on the machine spoils only the first.
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Page, Playwright, sync_playwright

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from support.pocket_site import SUB_PATH, file_host

HAND = '[aria-label="Your hand"] button'
# Playwright's own waits look as seldom as twice a second. A saved table is drawn while Python
# starts, but takes no move until it has.
UNTIL_SHOWN = """async ([selector, thenPress]) => {
  const find = () => frames[0]?.document.querySelector(selector);
  const ready = () => (thenPress ? frames[0].document.readyState === "complete" : isStarted());
  const isStarted = () => document.querySelector("[data-notice=loading]").hidden;
  while (!find() || !ready()) await new Promise((again) => setTimeout(again, 20));
  if (thenPress) find().click();
}"""
# Plays at a table with no page, so that drawing is not timed.
PLAYER = """async () => {
  const body = new URLSearchParams({ bot: "medium", speed: "fast", rules: '{"rounds": 1}' });
  const path = (await fetch("app/new", { method: "POST", body })).url.split("/app")[1];
  let state = {}, answered, changed;
  const line = rummy5000Shell.connect(`${path}/ws`, (text) => {
    const message = JSON.parse(text);
    state = { ...state, ...message.state };
    (message.id ? answered : changed)?.(message);
  });
  const send = (command) => new Promise((settle) => {
    answered = settle;
    line.send(JSON.stringify({ id: `${Math.random()}`, at: state.at, ...command }));
  });
  window.player = {
    hint: async () => (await send({ type: "hint" })).steps.flatMap((step) => step.moves),
    move: (text) => send({ type: "move", moves: [text] }),
    async hasTurn() {
      while (state.phase !== "result" && state.phase !== "over") {
        if (state.call?.may_pass) await send({ type: "pass", window: state.at });
        else if (state.you?.turn && state.phase === "play") return true;
        else await new Promise((settle) => { changed = settle; });
      }
      return false;
    },
  };
  return path;
}"""
# Every build reviews the same rounds, since one round can take ten times as long as another.
GAME_FILE = Path(__file__).parents[1] / "tests/fixtures/v1/game.rummy"
OPEN_FILE = """async (body) =>
  (await fetch("app/replay", { method: "POST", body })).url.match(/\\/replay\\/\\w+/)[0]"""
REVIEW = """([path, round, seat]) => new Promise((done) => {
  rummy5000Shell.connect(`${path}/findings?round=${round}&seat=${seat}&alone=1`, (said) => {
    if (!String(said).startsWith("found")) done();
  });
})"""
# In the game's worker. With no limit the expert's work is the same in every build.
SEEDED_DECISIONS = """async () => {
  const python = await (await import(location.href)).python;
  await (await import(new URL("python.js", location.href))).addArchive(python, "numpy");
  self.decide = python.runPython(`
import importlib; importlib.invalidate_caches()
from rummy5000 import Round
from rummy5000.bots import create_bot
round_, bot = Round.shuffled(2, seed=1), create_bot("expert", 1)
lambda: round_.over or round_.play(bot.choose(round_.view(round_.to_move))) and None`);
}"""
COPY_A_GAME = """async ([name, id, copies]) => {
  const opening = indexedDB.open(name);
  await new Promise((opened) => { opening.onsuccess = opened; });
  const transaction = opening.result.transaction("records", "readwrite");
  const records = transaction.objectStore("records");
  const [keys, values] = [records.getAllKeys(), records.getAll()];
  values.onsuccess = () => keys.result.forEach((key, at) => {
    for (let copy = 0; copy < copies && key.includes(id); copy++) {
      const renamed = (text) => text.replaceAll(id, id.slice(0, -3) + `${copy}`.padStart(3, 0));
      records.put(renamed(values.result[at]), renamed(key));
    }
  });
  await new Promise((saved) => { transaction.oncomplete = saved; });
  opening.result.close();
}"""
PAGES = """
    / /new /history /standings /learn /rules /rules/edit /scorepad /scorepad/import /puzzles /daily
    /strategy /replay /progress /analyse /device {table} {table}/replay {table}/review
"""
FETCH = "async (path) => void (await (await fetch(`app${path}`)).text())"


def renderer_seconds() -> dict[int, float]:
    used = {}
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if "--type=renderer" in " ".join(process.cmdline()):
                used[process.pid] = sum(process.cpu_times()[:2])
    return used


class Phone:
    def __init__(self, page: Page, url: str) -> None:
        self.page, self.url, self.frame = page, url, page.frame_locator("iframe")
        self.times: dict[str, list[tuple[float, float]]] = defaultdict(list)

    @contextmanager
    def timing(self, what: str) -> Iterator[None]:
        used, began = renderer_seconds(), time.perf_counter()
        yield
        clock = time.perf_counter() - began
        processor = sum(now - used.get(pid, 0) for pid, now in renderer_seconds().items())
        self.times[what].append((clock, processor))

    def report(self) -> None:
        for what, runs in self.times.items():
            clock, processor = zip(*runs, strict=True)
            line = f"{what}: {median(clock):.3f} s, and {median(processor):.2f} s of processor"
            spread = f" (of {len(runs)}; first {processor[0]:.2f}, most {max(processor):.2f})"
            print(line + spread * (len(runs) > 1), flush=True)
        self.times.clear()

    def is_busy(self) -> bool:
        before = sum(renderer_seconds().values())
        self.page.wait_for_timeout(2000)
        return sum(renderer_seconds().values()) - before > 0.03

    def open(self, path: str) -> None:
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}#{path}")
        self.page.evaluate(UNTIL_SHOWN, ["h1", False])


def starts(phone: Phone) -> None:
    page = phone.page
    for _ in range(5):
        page.goto("about:blank")
        with phone.timing("From opening to a new hand"):
            page.goto(phone.url)
            page.evaluate(UNTIL_SHOWN, ["#long-game button", True])
            page.evaluate(UNTIL_SHOWN, [HAND, False])
        table = page.url
        page.goto("about:blank")
        with phone.timing("From opening until a saved hand can be played"):
            page.goto(table)
            page.evaluate(UNTIL_SHOWN, [HAND, False])


def play_a_round(phone: Phone) -> str:
    """By the hints. The first has to start the thinking worker, which a table's page does early."""
    phone.open("/rules")
    table = phone.page.evaluate(PLAYER)
    while phone.page.evaluate("player.hasTurn()"):
        with phone.timing("A hint"):
            moves = phone.page.evaluate("player.hint()")
        for move in moves:
            with phone.timing("A move's answer"):
                phone.page.evaluate("(text) => player.move(text)", move)
    return table


def hints(phone: Phone) -> None:
    for _ in range(2):
        play_a_round(phone)


def review(phone: Phone) -> None:
    phone.open("/rules")
    game = phone.page.evaluate(OPEN_FILE, GAME_FILE.read_text(encoding="utf-8"))
    phone.page.evaluate(REVIEW, [game, 1, 1])  # which starts the thinking worker
    for number in (1, 2):
        with phone.timing(f"The review of round {number}, for one seat"):
            phone.page.evaluate(REVIEW, [game, number, 0])


def expert(phone: Phone) -> None:
    phone.open("/rules")
    worker = next(each for each in phone.page.workers if each.url.endswith("game.js"))
    worker.evaluate(SEEDED_DECISIONS)
    with phone.timing("The expert's first 16 decisions in one deal, with no limit"):
        for _ in range(16):
            worker.evaluate("void decide()")


def pages(phone: Phone) -> None:
    """Python's share of each page, the first time that it is asked for after a start."""
    table = play_a_round(phone)
    phone.times.clear()
    for games in (1, 500):
        copies = [f"rummy5000 {SUB_PATH}", table.removeprefix("/t/"), games - 1]
        phone.page.evaluate(COPY_A_GAME, copies)
        with phone.timing(f"{games} stored, the start"):
            phone.open("/device")
        for path in PAGES.split():
            with phone.timing(f"{games} stored, {path}"):
                phone.page.evaluate(FETCH, path.format(table=table))


PARTS = {part.__name__: part for part in (starts, hints, review, expert, pages)}


def measure(playwright: Playwright, folder: Path, parts: list[Callable[[Phone], None]]) -> None:
    release = (folder / "service-worker.js").read_text(encoding="utf-8").partition(";\n")[0]
    files = json.loads(release.partition(" = ")[2])["files"].values()
    print(f"\n{folder}")
    for what, later in (("Downloaded before the first deal", False), ("Afterwards", True)):
        size = sum(file["size"] for file in files if file.get("later", False) == later)
        print(f"{what}: {size / 1e6:.2f} MB, from a host that compresses nothing")

    with (
        tempfile.TemporaryDirectory() as profile,
        file_host(folder) as host,
        playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium"), reduced_motion="reduce"
        ) as browser,
    ):
        browser.set_default_timeout(150_000)
        phone = Phone(browser.new_page(), host.url)
        with phone.timing("The first visit, until all is on the device"):
            phone.page.goto(f"{host.url}#/device")
            phone.frame.get_by_text("works with no signal").wait_for()
        host.stop()
        while phone.is_busy():  # making the snapshot
            pass
        for part in parts:
            part(phone)
            phone.report()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", metavar="DIR", type=Path, nargs="+")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=list(PARTS))
    asked = parser.parse_args()
    with sync_playwright() as playwright:
        for folder in asked.folders:
            measure(playwright, folder, [PARTS[name] for name in asked.only])
