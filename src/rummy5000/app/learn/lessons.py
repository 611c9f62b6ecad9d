"""The lessons and the strategy page. As on the rules page, the address holds the rules."""

from rummy5000.app.exchange import Refused, Request, Response
from rummy5000.app.games.registry import Tables
from rummy5000.app.games.routes import new_table
from rummy5000.app.rules.editor import linked_rules
from rummy5000.engine.rules.house_rules import changed_keys
from rummy5000.learn.lessons.course import course
from rummy5000.learn.lessons.tables import lesson_table
from rummy5000.learn.strategy import TIPS, measured
from rummy5000.ports.people import Person
from rummy5000.records.rules_link import rules_link
from rummy5000.table.new_table_form import play_now_by
from rummy5000.words import t


async def list_lessons(request: Request) -> Response:
    named = linked_rules(request)
    return request.page(
        "pages/learn/learn.html",
        lessons=course(named.rules),
        rules=named.rules,
        house=named.title if changed_keys(named.rules) else None,
        query=rules_link(named.rules, named.name, page=""),
    )


async def first_game(request: Request, me: Person, tables: Tables) -> Response:
    """As "Play now", by the rules that were learnt."""
    return await new_table(request, me, tables, play_now_by(linked_rules(request)))


async def start_lesson(request: Request, me: Person, tables: Tables, name: str) -> Response:
    setup = lesson_table(name, linked_rules(request).rules, me.id)
    if setup is None:
        raise Refused(404, t("There is no such lesson for these rules."))
    return await tables.open(request, me, setup)


async def strategy(request: Request) -> Response:
    return request.page("pages/study/strategy.html", tips=TIPS, measured=measured())
