"""House rules in an address, such as /rules?target=2500&steal=exact.

The link holds the rules themselves, so it works on any server and never changes its meaning.
"""

from urllib.parse import parse_qsl, urlencode

from rummy5000.engine.errors import RulesError
from rummy5000.engine.notation.diagram import as_text
from rummy5000.engine.rules import Rules
from rummy5000.records.rules_entries import NamedRules, read_entries
from rummy5000.words import t

MAX_LENGTH = 8192  # customs written in emoji take twelve characters for each

# What chat apps and mailers add to a link that passes through them.
_TRACKERS = ("utm_", "fbclid", "gclid", "igshid", "mc_")


def rules_link(rules: Rules, name: str = "", page: str = "/rules") -> str:
    entries = ({"name": name} if name else {}) | rules.changes()
    query = urlencode({key: as_text(value) for key, value in entries.items()}, safe=",")
    return f"{page}?{query}" if query else page


def read_query(query: str) -> NamedRules:
    """The rules in the part of a link after the question mark. Raises `RulesError`."""
    if len(query) > MAX_LENGTH:
        raise RulesError(t("A link to house rules has at most {most} characters.", most=MAX_LENGTH))
    entries = parse_qsl(query, keep_blank_values=True)
    return read_entries(
        (key, value) for key, value in entries if key != "lang" and not key.startswith(_TRACKERS)
    )
