"""`rummy5000 serve --pocket`, and what ./pocket refuses."""

import subprocess
import sys

import httpx
from typer.testing import CliRunner

from rummy5000.cli.app import app
from support.pocket_site import BUILDER
from support.servers import running_server


def test_it_is_served_beside_the_online_game_under_its_own_policy(tmp_path):
    (tmp_path / "index.html").write_text("The shell")
    with running_server(pocket=tmp_path) as server, httpx.Client(trust_env=False) as http:
        shell, first = http.get(f"{server.url}/pocket/"), http.get(server.url)
    assert shell.text == "The shell"
    assert shell.headers["cache-control"] == "no-cache"
    assert "frame-ancestors 'self'" in shell.headers["content-security-policy"]
    assert "frame-ancestors 'none'" in first.headers["content-security-policy"]
    assert 'href="/pocket/"' in first.text


def test_a_folder_of_other_things_is_neither_served_nor_written_over(tmp_path):
    (tmp_path / "index.html").write_text("Holiday photos")
    served = CliRunner().invoke(app, ["serve", "--pocket", str(tmp_path)])
    assert "--pocket needs a folder" in f"{served.exception} {served.output}"
    built = subprocess.run(
        [sys.executable, "-B", BUILDER, tmp_path], capture_output=True, text=True
    )
    assert "holds something else" in built.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Holiday photos"]
