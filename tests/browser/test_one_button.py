"""The image's command, with the settings that it has at Render, behind a proxy like Render's."""

import contextlib
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from playwright.sync_api import expect

from family import ANN, ZOE, Person
from pocket_screen import Pocket
from support.pocket_site import built_site
from support.proxies import free_ports, listens, make_certificate, proxy
from support.servers import PATIENCE, wait_until

pytestmark = [pytest.mark.full, pytest.mark.timeout(900)]  # for the site's build

ROOT = Path(__file__).parents[2]
DOCKERFILE = (ROOT / "Dockerfile").read_text(encoding="utf-8")
(SERVICE,) = yaml.safe_load((ROOT / "render.yaml").read_text(encoding="utf-8"))["services"]
# Reserved for documentation, and only ever written in headers.
VISITOR, CLOUDFLARE = "203.0.113.9", "198.51.100.7"
RENDERS_PROXY = f"""reverse_proxy 127.0.0.1:PORT {{
    header_up CF-Connecting-IP {VISITOR}
    header_up X-Forwarded-For "{{header.X-Forwarded-For}}, {VISITOR}, {CLOUDFLARE}, 10.0.0.1"
}}"""

DISCARD_AT_ONCE = "if (location.host) localStorage['rummy5000.askBeforeDiscard'] = false"


@contextlib.contextmanager
def container(url, port, disk, pocket):
    """It differs from the real one in its folders, and in listening on loopback alone."""
    settings = dict(re.findall(r"(RUMMY5000_\w+)=(\S+)", DOCKERFILE))
    settings |= {each["key"]: each["value"] for each in SERVICE["envVars"]}
    on_disk = Path(settings["RUMMY5000_DATABASE"]).relative_to(SERVICE["disk"]["mountPath"])
    settings |= {"RUMMY5000_DATABASE": str(disk / on_disk), "RUMMY5000_POCKET": str(pocket)}
    settings |= {"RUMMY5000_HOST": "127.0.0.1", "PORT": str(port), "RENDER_EXTERNAL_URL": url}
    command = json.loads(re.search(r"^CMD (.*)", DOCKERFILE, re.MULTILINE)[1])
    with subprocess.Popen([sys.executable, "-m", *command], env=os.environ | settings) as server:
        try:
            wait_until(lambda: listens(port) or server.poll() is not None, "the server")
            yield
        finally:
            server.terminate()
    assert server.returncode == 0


def take_turn(person):
    person.until(lambda state: state["you"]["turn"])
    person.draw()
    person.discard(person.state["hand"][0])


def test_a_family_plays_there_and_carries_on_after_a_restart(tmp_path, tmp_path_factory, new_page):
    public, private = free_ports(2)
    url, certificate = f"https://127.0.0.1:{public}", make_certificate(tmp_path)
    place = url, private, tmp_path, built_site(tmp_path_factory)
    ann, zoe = people = [Person(new_page(ignore_https_errors=True), name) for name in (ANN, ZOE)]
    for person in people:
        person.page.add_init_script(DISCARD_AT_ONCE)
    with proxy("caddy", tmp_path, public, RENDERS_PROXY.replace("PORT", str(private))):
        with container(*place):
            doctor = [sys.executable, "-m", "rummy5000", "doctor", url, "--ca-file", certificate]
            said = subprocess.run(doctor, capture_output=True, text=True, timeout=PATIENCE).stdout
            assert said.endswith(f"this computer as {VISITOR}\nAll is well.\n"), said
            assert ann.page.request.get(url + SERVICE["healthCheckPath"]).ok

            link = ann.open_lobby(url)
            assert link.startswith(f"{url}/t/")
            zoe.join(link)
            ann.press("Deal")
            first, second = people if ann.dealt().state["you"]["turn"] else people[::-1]
            take_turn(first.dealt())

        with container(*place):
            # No page is reloaded: they find the new process by themselves.
            take_turn(second)
            take_turn(first)

            pocket = Pocket(new_page(ignore_https_errors=True), f"{url}/pocket/").install()
    pocket.open().press("Play now")
    expect(pocket.hand.get_by_role("button").first).to_be_visible()
