"""The built pocket edition, on a plain file server that can be stopped."""

import fcntl
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

BUILDER = Path(__file__).parents[2] / "scripts/pocket_site"
SUB_PATH = "/family/cards/"

# Runs Python in the game's worker, where `app` is the running Application.
IN_WORKER = """async (code) => {
  const { python, bridge } = await import(location.href);
  const globals = (await python).toPy({ app: (await bridge).app });
  return (await python).runPython(code, { globals });
}"""
SNAPSHOT_KEPT = """async () => {
  const site = new URL(".", location.href).href;
  return Boolean(await caches.match(site, { cacheName: `rummy5000-snapshot ${site}` }));
}"""


def built_site(tmp_path_factory):
    """Built once for all of a run's processes. POCKET_SITE names one to use instead."""
    if named := os.environ.get("POCKET_SITE"):
        return Path(named)
    shared = tmp_path_factory.getbasetemp()
    site = (shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared) / "pocket-site"
    with site.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not site.exists():
            subprocess.run([sys.executable, "-B", BUILDER, "--compile", site], check=True)
    return site


class FileHandler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        self.server.asked.append(path)
        self.directory = str(self.server.folder)
        within = path.removeprefix(SUB_PATH[:-1])
        return super().translate_path(within or "/.") if within != path else ""

    def log_message(self, *_):
        pass


class FileHost(ThreadingHTTPServer):
    """Serves `folder` at `url`, with no compression and no headers of its own."""

    request_queue_size = 128

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), FileHandler)
        self.folder, self.asked = folder, []
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"

    def handle_error(self, *_):
        """A browser that is closed leaves its downloads unread."""

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def file_host(folder):
    host = FileHost(folder)
    threading.Thread(target=host.serve_forever, daemon=True).start()
    try:
        yield host
    finally:
        host.stop()


def dealing(*decks):
    """Python for the worker: new tables are dealt these decks."""
    return f"app.host.decks = {tuple(map(tuple, decks))}"
