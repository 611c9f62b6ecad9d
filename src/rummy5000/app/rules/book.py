"""The rules in words and pictures, and as a file."""

from rummy5000.app.exchange import Request, Response, download
from rummy5000.app.host import Host
from rummy5000.app.rules.editor import fields_of, linked_rules, links_of, named_rules, saved_as
from rummy5000.engine.rules import Rules, house_rules
from rummy5000.narration.rulebook import rulebook
from rummy5000.ports.people import Person
from rummy5000.records.rules_entries import MAX_NAME
from rummy5000.records.rules_file import write_rules
from rummy5000.records.rules_link import rules_link
from rummy5000.words import render, t

_ROOM_ON_A_SHEET = 400  # characters of house rules; past this, print is smaller, to fit one sheet


async def book(request: Request, me: Person, host: Host) -> Response:
    named, sets = linked_rules(request), await host.rule_sets.of_person(me)
    namesake = saved_as(named.name, sets)
    is_saved = namesake is not None and Rules(**namesake.rules) == named.rules
    unsaved_title = t("{name} (not saved)", name=named.name)
    differences = house_rules.differences(named.rules)
    return request.page(
        "pages/rules/book.html",
        title=unsaved_title if namesake and not is_saved else named.title,
        differences=differences,
        crowded=sum(len(str(text)) for text in differences) > _ROOM_ON_A_SHEET,
        chapters=rulebook(named.rules),
        links=links_of(named),
        fields=fields_of(named),
        to_save={"name": named.name, "changes": named.rules.changes()},
        can_save=not is_saved and bool(named.name or differences),
        saved=[
            {"title": each.title, "link": rules_link(each.rules, each.name), "shown": each == named}
            for each in map(named_rules, sets)
        ],
        longest_name=MAX_NAME,
    )


async def rules_file(request: Request) -> Response:
    named, language = linked_rules(request), request.language
    name = f"{render(named.title, language)}.toml"
    return download(write_rules(named, language), name, "application/toml")
