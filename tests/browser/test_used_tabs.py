"""The tests share tabs, so one must leave nothing for the next to find."""

from contextlib import ExitStack

from support.servers import running_server

TRACES = """() => [localStorage.trace, sessionStorage.trace, window.trace, window.exposed,
  matchMedia("print").matches].map(Boolean)"""


def test_a_tab_is_wiped_for_its_next_visitor_or_else_thrown_away(browser):
    size, heard = {"width": 360, "height": 740}, []
    with running_server() as server:
        with ExitStack() as test:
            first = browser.borrow(test, size)
            first.add_init_script("window.trace = 1")
            first.context.expose_function("exposed", lambda: None)
            first.on("load", lambda page: heard.append(page.url))
            first.emulate_media(media="print")
            first.goto(server.url)
            first.evaluate("localStorage.trace = sessionStorage.trace = 1")
            first.route("**/*", lambda route: route.abort())
            assert (first.evaluate(TRACES), len(first.context.cookies())) == ([True] * 5, 1)
        heard.clear()
        with ExitStack() as test:
            second = browser.borrow(test, size)
            assert (second is first, second.context.cookies()) == (True, [])
            second.goto(server.url)
            assert (second.evaluate(TRACES), heard) == ([False] * 5, [])
            second.clock.install()
        assert second.is_closed()
