"""The frozen fixtures, and tables in the form in which their `shown.json` notes them."""

import json
from pathlib import Path

FIXTURES = Path(__file__).parents[1] / "fixtures"


def frozen_json(name):
    return json.loads((FIXTURES / name).read_bytes())


def table_facts(state):
    return {
        "names": [seat["name"] for seat in state["seats"]],
        "seat": state["you"]["seat"],
        "phase": state["phase"],
        "hand": state["hand"],
        "rounds": state["sheet"]["rounds"],
        "totals": state["sheet"]["totals"],
        "pile": state["board"] and state["board"]["pile"],
        "melds": [[card["card"] for card in meld["cards"]] for meld in state["melds"]],
        "rules": state["rules"]["changes"],
        "messages": [message["text"] for message in state["messages"]],
    }


def sheet_lines(content):
    return content.decode("utf-8-sig").splitlines()
