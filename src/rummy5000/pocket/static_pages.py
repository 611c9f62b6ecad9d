"""What the build writes ahead of time, because it is needed before Python has started."""

from markupsafe import Markup

from rummy5000.app.exchange import Request
from rummy5000.app.history.routes import FIRST_PAGE
from rummy5000.app.pages.catalogue import catalogue_script
from rummy5000.app.pages.manifest import manifest
from rummy5000.app.pages.pocket_policy import PAGE_POLICY
from rummy5000.app.pages.templates import render_page
from rummy5000.table.new_table_form import PLAY_NOW
from rummy5000.words import ENGLISH, language_codes, language_for


def static_pages(version: str) -> dict[str, str]:
    """By their paths in the site. Every address in them is relative."""
    files, notices = {}, []
    for code in language_codes():
        language = language_for(code)
        first = Request("GET", "/", language=language, root=".").page(
            FIRST_PAGE, usual_bots=PLAY_NOW.bot
        )
        files[f"app/first-{code}.html"] = first.body.decode()
        files[f"app/static/words-{code}.js"] = catalogue_script(language)
        files[f"app/static/manifest-{code}.webmanifest"] = manifest(language, "../../", "")
        notices.append(Markup(render_page("pocket/shell/notices.html", language)))
    files["index.html"] = render_page(
        "pocket/shell/shell.html", ENGLISH, version=version, policy=PAGE_POLICY, notices=notices
    )
    return files
