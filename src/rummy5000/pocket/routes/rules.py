"""The rules, their editor, and the lessons in them. The address holds the rules."""

from rummy5000.engine.errors import RulesError
from rummy5000.learn.lessons.tables import lesson_table, lessons_page
from rummy5000.pocket import VISITOR
from rummy5000.pocket.exchange import Refused, Request, Response, download
from rummy5000.pocket.routes.tables import go_to_table, open_table
from rummy5000.pocket.site import Site
from rummy5000.records.rules_entries import NamedRules
from rummy5000.records.rules_file import read_rules, write_rules
from rummy5000.records.rules_link import read_query
from rummy5000.stored_logs import new_id
from rummy5000.table.new_table_form import play_now_by
from rummy5000.web import rules_pages
from rummy5000.web.rules_pages import CannotSave, Draft
from rummy5000.words import in_turn, render, t

STATUSES = {RulesError: 400}


def linked(request: Request) -> NamedRules:
    try:
        return read_query(request.query)
    except RulesError as error:
        reason = in_turn(t("The rules in this link cannot be used."), error.message)
        raise Refused(400, reason) from None


async def lessons(site: Site, request: Request) -> Response:
    return request.page("pages/learn/learn.html", **lessons_page(linked(request)))


async def first_game(site: Site, request: Request) -> Response:
    return await open_table(site, request, play_now_by(linked(request)))


async def start_lesson(site: Site, request: Request, name: str) -> Response:
    setup = lesson_table(name, linked(request).rules, VISITOR)
    if setup is None:
        raise Refused(404, t("There is no such lesson for these rules."))
    return await go_to_table(site, request, setup)


async def book(site: Site, request: Request) -> Response:
    context = rules_pages.book_page(linked(request), site.store.rule_sets)
    return request.page("pages/rules/book.html", **context)


async def editor(site: Site, request: Request) -> Response:
    return request.page("pages/rules/editor/edit.html", **rules_pages.editor_page(linked(request)))


async def file(site: Site, request: Request) -> Response:
    named, language = linked(request), request.language
    title = render(named.title, language)
    return download(write_rules(named, language), f"{title}.toml", "application/toml")


async def check(site: Site, request: Request) -> Response:
    try:
        named = Draft.model_validate_json(request.body).read()
    except RulesError as error:
        return request.json(rules_pages.refusal(error), 400)
    # A link to the shell, which opens on a device that has not installed the game too.
    return request.json(rules_pages.summary(named, f"{request.root.rpartition('/')[0]}/#"))


async def import_file(site: Site, request: Request) -> Response:
    await site.device.install("readers")
    named = read_rules(request.body)
    return request.json({"name": named.name, "changes": named.rules.changes()})


async def list_sets(site: Site, request: Request) -> Response:
    return request.json(rules_pages.all_sets(site.store.rule_sets))


async def save_set(site: Site, request: Request) -> Response:
    replace = request.asked("replace") != "false"
    try:
        named = Draft.model_validate_json(request.body).read()
        namesake = rules_pages.set_to_replace(named, site.store.rule_sets, replace)
    except RulesError as error:
        return request.json(rules_pages.refusal(error), 400)
    except CannotSave as error:
        raise Refused(error.status, error.message) from None
    set_id = namesake.id if namesake else new_id()
    saved = await site.store.save_rules(set_id, named.name, named.rules.as_dict())
    return request.json(rules_pages.listing(saved))


async def delete_set(site: Site, request: Request, set_id: str) -> Response:
    await site.store.delete_rules(set_id)
    return Response(204)
