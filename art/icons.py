"""Draw the home screen's large icons from icon.svg, in Chromium: ``python art/icons.py``."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parents[1] / "src/rummy5000/web/img"
STYLES = {
    "icon-512": "margin: 0",
    # Android may cut a maskable icon down to a circle of four fifths of its width.
    "icon-maskable": "margin: 0; padding: 44px; background: #0b4330",
}

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    page = browser.new_page(viewport={"width": 512, "height": 512})
    for name, style in STYLES.items():
        page.set_content(f'<body style="{style}">{(IMAGES / "icon.svg").read_text()}')
        page.screenshot(path=IMAGES / f"{name}.png", omit_background=True)
