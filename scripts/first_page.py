"""Starts the installed server on a database, and says how soon its first page is ready."""

import socket
import subprocess
import sys
import time

import httpx

PATIENCE = 30  # seconds

with socket.socket() as spare:
    spare.bind(("127.0.0.1", 0))
    port = spare.getsockname()[1]

fetch = httpx.Client(trust_env=False, timeout=PATIENCE).get
command = [
    sys.executable,
    "-m",
    "rummy5000",
    "serve",
    f"--port={port}",
    f"--database={sys.argv[1]}",
]
began = time.monotonic()
with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
    try:
        while True:
            try:
                page = fetch(f"http://127.0.0.1:{port}/").text
                break
            except httpx.ConnectError:
                if time.monotonic() > began + PATIENCE:
                    raise
                time.sleep(0.02)
        print(f"The first page was ready in {time.monotonic() - began:.2f} s")
        assert "Play now" in page
        fetch(f"http://127.0.0.1:{port}/static/img/cards.svg").raise_for_status()
    finally:
        server.terminate()
