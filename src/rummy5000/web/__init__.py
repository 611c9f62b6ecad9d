"""The browser client: each page's template, scripts and styles lie side by side."""

from pathlib import Path

FOLDER = Path(__file__).parent
# What a browser may fetch from the folder. The rest is templates and Python.
ASSET_SUFFIXES = (".js", ".css", ".svg", ".png", ".webmanifest")
