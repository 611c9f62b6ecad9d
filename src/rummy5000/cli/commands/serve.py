"""`rummy5000 serve`, and the bare command that also opens the browser."""

import os
from pathlib import Path
from typing import Annotated

import typer

HOSTING = "Hosting on the internet"


def command(
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            envvar="RUMMY5000_PORT",
            help="The port. Without this, 5050 or the next one free.",
        ),
    ] = None,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones and tablets on the home network join.")
    ] = False,
    lan_address: Annotated[
        str | None,
        typer.Option(
            metavar="ADDRESS",
            envvar="RUMMY5000_LAN_ADDRESS",
            help="This computer's address on the home network, if the wrong one is picked.",
        ),
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="RUMMY5000_DATABASE",
            help="A SQLite file, or a postgresql:// URL. Without this, a file in your data folder.",
        ),
    ] = None,
    pocket: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            envvar="RUMMY5000_POCKET",
            help="Also serve the pocket edition, which ./pocket wrote there, at /pocket/.",
        ),
    ] = None,
    host: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS",
            envvar="RUMMY5000_HOST",
            help="The address to listen on.",
            rich_help_panel=HOSTING,
        ),
    ] = "127.0.0.1",
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            envvar="RUMMY5000_PUBLIC_URL",
            help="What visitors type to reach your proxy, such as https://cards.example.org.",
            rich_help_panel=HOSTING,
        ),
    ] = None,
    proxies: Annotated[
        str,
        typer.Option(
            metavar="NETWORKS",
            envvar="RUMMY5000_PROXIES",
            help="Your proxies' addresses or networks, with commas between.",
            rich_help_panel=HOSTING,
        ),
    ] = "127.0.0.1,::1",
    client_header: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            envvar="RUMMY5000_CLIENT_HEADER",
            help="Your proxy's header for a visitor's address, if not X-Forwarded-For.",
            rich_help_panel=HOSTING,
        ),
    ] = None,
    metrics: Annotated[
        str | None,
        typer.Option(
            metavar="[ADDRESS:]PORT",
            envvar="RUMMY5000_METRICS",
            help="Serve Prometheus metrics here, on loopback unless an address is given.",
            rich_help_panel=HOSTING,
        ),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=256,
            envvar="RUMMY5000_WORKERS",
            help="Processes for the expert's search. Without this, one a core, up to 8.",
            rich_help_panel=HOSTING,
        ),
    ] = None,
    json_logs: Annotated[
        bool,
        typer.Option(
            "--json-logs",
            envvar="RUMMY5000_JSON_LOGS",
            help="Log each request and fault as a line of JSON.",
            rich_help_panel=HOSTING,
        ),
    ] = False,
) -> None:
    """Run the server, without opening a browser."""
    from rummy5000.cli import serving

    if at_render := os.environ.get("RENDER_EXTERNAL_URL"):
        public_url = public_url or at_render
        port = serving.port_in("PORT") if port is None else port
    settings = serving.read_settings(
        lan=lan,
        lan_address=lan_address,
        database=database,
        host=host,
        public_url=public_url,
        proxies=proxies,
        client_header=client_header,
        metrics=metrics,
        workers=workers,
        pocket=pocket,
    )
    serving.serve(settings, port, json_logs=json_logs)


def serve_and_open() -> None:
    from rummy5000.cli import serving

    serving.serve_and_open()
