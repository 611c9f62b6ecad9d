"""`rummy5000 serve`."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from rummy5000.cli.options import setting
from rummy5000.cli.report import UserError

hosting = partial(setting, rich_help_panel="Hosting on the internet")


def command(
    port: Annotated[
        int | None,
        setting(
            "port", None, "The port. Without this, 5050 or the next one free.", min=0, max=65535
        ),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones and tablets on the home network join.")
    ] = False,
    lan_address: Annotated[
        str | None,
        setting(
            "lan-address", "ADDRESS", "This computer's address at home, if the wrong one is picked."
        ),
    ] = None,
    database: Annotated[
        str | None,
        setting(
            "database", "URL", "A SQLite file or postgresql:// URL, if not your data folder's."
        ),
    ] = None,
    pocket: Annotated[
        Path | None,
        setting("pocket", "DIR", "Also serve the pocket edition that ./pocket wrote, at /pocket/."),
    ] = None,
    host: Annotated[str, hosting("host", "ADDRESS", "The address to listen on.")] = "127.0.0.1",
    public_url: Annotated[
        str | None,
        hosting("public-url", "URL", "What visitors type, such as https://cards.example.org."),
    ] = None,
    proxies: Annotated[
        str,
        hosting("proxies", "NETWORKS", "Your proxies' addresses or networks, with commas between."),
    ] = "127.0.0.1,::1",
    client_header: Annotated[
        str | None,
        hosting(
            "client-header", "NAME", "The header with a visitor's address, if not X-Forwarded-For."
        ),
    ] = None,
    metrics: Annotated[
        str | None,
        hosting(
            "metrics", "[ADDRESS:]PORT", "Serve Prometheus metrics here; by default on loopback."
        ),
    ] = None,
    workers: Annotated[
        int | None,
        hosting(
            "workers",
            None,
            "Processes for the expert. Without this, one a core, up to 8.",
            min=1,
            max=256,
        ),
    ] = None,
    json_logs: Annotated[
        bool, hosting("json-logs", None, "Log each request and fault as a line of JSON.")
    ] = False,
) -> None:
    """Run the server, without opening a browser."""
    from rummy5000.cli import serving
    from rummy5000.server.settings import Settings, default_database

    if at_render := os.environ.get("RENDER_EXTERNAL_URL"):
        public_url = public_url or at_render
        port = serving.port_in("PORT") if port is None else port
    if pocket and not (pocket / "service-worker.js").is_file():
        raise UserError(f"--pocket needs a folder that ./pocket wrote, and {pocket} is not one.")
    if lan and public_url:
        raise UserError("Give --lan for a home network or --public-url for a proxy, not both.")
    metrics_host, _, metrics_port = (metrics or "").rpartition(":")
    if metrics and not (metrics_port.isdecimal() and int(metrics_port) < 65536):
        raise UserError(f"--metrics needs a port, such as 9100 or 10.0.0.5:9100, not {metrics!r}.")
    settings = Settings(
        database=database or default_database(),
        host=host or "127.0.0.1",
        lan=lan,
        lan_address=lan_address,
        public_url=serving.read_public_url(public_url) if public_url else None,
        proxies=tuple(serving.read_network(part.strip()) for part in proxies.split(",")),
        client_header=client_header or Settings.client_header,
        metrics_host=metrics_host.strip("[]") or "127.0.0.1",
        metrics_port=int(metrics_port) if metrics else None,
        workers=workers,
        pocket=pocket,
    )
    serving.serve(settings, port, json_logs=json_logs)
