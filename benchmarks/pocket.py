"""The pocket edition's download, start and answers in Chromium, and the cost of its expert's limit.

python benchmarks/pocket.py site DIR        DIR is what ./pocket wrote
python benchmarks/pocket.py expert --slowdown 25
"""

import argparse
import json
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import mean, median, stdev

import psutil
from playwright.sync_api import sync_playwright

from rummy5000 import Round
from rummy5000.bots import create_bot
from rummy5000.bots.levels import expert
from rummy5000.bots.search import turns
from rummy5000.pocket.host import PocketHost

ROOT = Path(__file__).parents[1]
sys.path += [str(ROOT / "tests"), str(ROOT / "scripts/pocket_site")]

from runtime import built_runtime  # noqa: E402

from support.pocket_site import SUB_PATH, file_host  # noqa: E402

HAND = '[aria-label="Your hand"] button'
BARE_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
await loadPyodide();
postMessage("started");
"""
START_BARE = """() => new Promise((started) => {
  new Worker("worker.js", { type: "module" }).onmessage = started;
})"""
# Draws and discards through one round against the expert, timing both sides.
TIME_A_ROUND = """async () => {
  const body = new URLSearchParams({ bot: "expert", speed: "fast" });
  const path = (await fetch("app/new", { method: "POST", body })).url.split("/app")[1];
  const moves = [];
  let state = {}, answered, changed;
  const line = rummy5000Shell.connect(`${path}/ws`, (text) => {
    const message = JSON.parse(text);
    state = { ...state, ...message.state };
    (message.id ? answered : changed)?.(message);
  });
  const send = async (command) => {
    const began = performance.now();
    line.send(JSON.stringify({ id: `${Math.random()}`, ...command }));
    const { type } = await new Promise((settle) => { answered = settle; });
    if (type === "ok") moves.push(performance.now() - began);
    return type === "ok";
  };
  const move = (text) => send({ type: "move", at: state.at, moves: [text] });
  while (state.phase !== "result" && state.phase !== "over") {
    if (state.call?.may_pass) await send({ type: "pass", window: state.at });
    else if (!state.you?.turn) await new Promise((settle) => { changed = settle; });
    else if (!(await move("draw"))) break;
    else for (const card of state.hand) if (await move(`discard ${card}`)) break;
  }
  line.close();
  return moves;
}"""
# Wraps the thinker, whose answers the bot's pause would otherwise hide.
TIME_THE_EXPERT = """() => {
  const post = Worker.prototype.postMessage;
  window.thoughts = [];
  Worker.prototype.postMessage = function (message, ...rest) {
    const began = performance.now();
    const note = () => thoughts.push(performance.now() - began);
    if (message instanceof Uint8Array) this.addEventListener("message", note, { once: true });
    post.call(this, message, ...rest);
  };
}"""


def processor_seconds() -> dict[int, float]:
    """Of the browser's renderers, where the pages and the workers run."""
    renderers = [
        process
        for process in psutil.Process().children(recursive=True)
        if process.status() != psutil.STATUS_ZOMBIE
        and "--type=renderer" in " ".join(process.cmdline())
    ]
    return {process.pid: sum(process.cpu_times()[:2]) for process in renderers}


def timed(action: Callable[[], None]) -> tuple[float, float]:
    began, used = time.perf_counter(), processor_seconds()
    action()
    seconds = time.perf_counter() - began
    return seconds, sum(now - used.get(pid, 0) for pid, now in processor_seconds().items())


def report(what: str, runs: list[tuple[float, float]]) -> None:
    clock, processor = (median(figures) for figures in zip(*runs, strict=True))
    print(f"{what}: {clock:.2f} s, and {processor:.2f} s of processor", flush=True)


def report_ms(what: str, times: list[float]) -> None:
    print(f"{what}: median {median(times):.0f} ms, slowest {max(times):.0f}, of {len(times)}")


def measure_site(folder: Path, runs: int) -> None:
    release = (folder / "service-worker.js").read_text(encoding="utf-8").partition(";\n")[0]
    files = json.loads(release.partition(" = ")[2])["files"]
    for what, later in (("Before the first deal", False), ("Afterwards", True)):
        size = sum(file["size"] for file in files.values() if file.get("later", False) == later)
        print(f"{what}: {size / 1e6:.2f} MB, from a host that compresses nothing")

    with (
        tempfile.TemporaryDirectory() as work,
        file_host(folder) as host,
        file_host(Path(work, "bare")) as bare,
        sync_playwright() as playwright,
    ):
        shutil.copytree(built_runtime() / "pyodide", bare.folder)
        (bare.folder / "worker.js").write_text(BARE_WORKER)
        browser = playwright.chromium.launch_persistent_context(
            Path(work, "profile"), executable_path=shutil.which("chromium"), reduced_motion="reduce"
        )
        browser.set_default_timeout(300_000)
        page = browser.new_page()
        frame = page.frame_locator("iframe")
        page.goto(host.url)
        frame.get_by_role("link", name="Install and back up").click()
        # What the service worker fetches has its hash after it, and the sprites have "v=".
        first = {path.partition("?")[0] for path in host.asked if "?" not in path or "?v=" in path}
        names = {path.removeprefix(SUB_PATH) or "index.html" for path in first}
        size = sum(files[name]["size"] for name in names & files.keys())
        print(f"The first page: {size / 1e3:.0f} KB", flush=True)
        frame.get_by_text("works with no signal").wait_for()
        host.stop()

        def deal() -> None:
            page.goto(host.url)
            frame.get_by_role("button", name="Play now").dispatch_event("click")
            frame.locator(HAND).first.wait_for(state="attached")

        def resume() -> None:
            page.goto(table)
            frame.locator(HAND).first.wait_for(state="attached")

        def start_bare() -> None:
            page.goto(bare.url)
            page.evaluate(START_BARE)

        figures = {deal: [], resume: [], start_bare: []}
        for _ in range(runs):
            for action, found in figures.items():
                table = page.url
                page.goto("about:blank")
                found.append(timed(action))
        report("From opening to a new hand", figures[deal])
        report("From opening to a saved hand", figures[resume])
        report("A bare Pyodide's start", figures[start_bare])

        page.goto(f"{host.url}#/rules")
        frame.locator("h1").wait_for()
        page.evaluate(TIME_THE_EXPERT)
        report_ms("A move's answer", page.evaluate(TIME_A_ROUND))
        starting, *thoughts = page.evaluate("thoughts")
        report_ms("The expert's move", thoughts)
        print(f"Its first, with its worker not yet started: {starting:.0f} ms")


def measure_expert(slowdown: float, deals: int) -> None:
    """Each deal is played from both seats. The clock is the processor's, so load does not count."""
    expert.monotonic = turns.monotonic = time.process_time
    limit_ms = PocketHost.think_ms / slowdown
    leads, times = [], []
    for deal in range(deals):
        lead = 0
        for seat in (0, 1):
            round_ = Round.shuffled(2, seed=deal)
            bots = [create_bot("expert", deal, limit_ms if s == seat else None) for s in (0, 1)]
            while not round_.over:
                mover, began = round_.to_move, time.process_time()
                view = round_.view(mover)
                round_.play(bots[mover].choose(view))
                if mover != seat and len(view.legal_moves) > 1:
                    times.append(1000 * (time.process_time() - began))
            lead += (round_.scores()[seat] - round_.scores()[1 - seat]) / 2
        leads.append(lead)
    cut = mean(each > limit_ms for each in times)
    print(f"{cut:.0%} of {len(times)} decisions take longer than {limit_ms:.0f} ms here.")
    margin = 1.96 * stdev(leads) / len(leads) ** 0.5
    print(f"With the limit: {mean(leads):+.0f} ± {margin:.0f} points a round, in {2 * deals}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    site = parts.add_parser("site")
    site.add_argument("folder", type=Path)
    site.add_argument("--runs", type=int, default=5)
    limit = parts.add_parser("expert")
    limit.add_argument("--slowdown", type=float, required=True, help="of Pyodide, against this")
    limit.add_argument("--deals", type=int, default=500)
    asked = parser.parse_args()
    if asked.part == "site":
        measure_site(asked.folder, asked.runs)
    else:
        measure_expert(asked.slowdown, asked.deals)
