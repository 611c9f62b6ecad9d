"""A visit to every route, and the server's log and metrics after it.

JSON that the manual describes is held whole. JSON that only our own pages read is held by its
outer keys.
"""

import json
import re
from pathlib import Path

import httpx

from support.postgres import free_port
from support.scorers import Scorer
from support.servers import server_process

FIXTURES = Path(__file__).parents[2] / "fixtures/v1"
LESSONS = ("deal", "melds", "pickup", "steal", "rummy", "floating", "going-out", "game")
PAGES = """/ /new /join /history /standings /strategy /replay /scorepad /device /learn /rules
    /rules/edit /rules.toml /rules?name=Sunday&target=2500&deal_faces=11,12,13 /robots.txt /healthz
    /network /api/rules/sets"""
ONE_ROUND = {"bot": "easy", "target": 100_000}
WHOLE_FORM = {
    "name": "Ann",
    "bot": ["beginner", "random"],
    "preset": "quick",
    "rules": '{"jokers": 1}',
    "target": 900,
    "calls": "sharp",
    "speed": "fast",
    "dealer": "random",
    "player": ["Ann", "Bob"],
    "total": [10, 20],
}


class Walk:
    """Notes each answer under its route's pattern, which `names` fills in."""

    def __init__(self, visitor):
        self.visitor = visitor
        self.names = {}
        self.facts = {}

    def ask(self, route, whole=False, **options):
        method, pattern, *_remark = route.split(" ")
        address = self.visitor.server.url + pattern.format(**self.names)
        answer = self.visitor.http.request(method, address, **options)
        fact = self.facts[route] = {"status": answer.status_code}
        if answer.content:
            fact["media"] = answer.headers["content-type"].partition(";")[0]
        if fact.get("media") == "application/json":
            fact["json"] = answer.json() if whole else outer_keys(answer.json())
        if answer.is_redirect:
            fact["to"] = {answer.headers["location"].split("?")[0].split("/")[1]: True}
        return answer


def outer_keys(body):
    return {key: type(value)() for key, value in body.items()}


def visit_tables(walk):
    ann = walk.visitor.open("/new", **ONE_ROUND)
    ann.do("stand_in", seat=0, on=True)
    ann.phase("result")
    walk.names["table"] = ann.table
    walk.ask("GET /api/tables", whole=True)
    for path in ("", "/game.rummy", "/scorepad"):
        walk.ask(f"GET /t/{{table}}{path}")
    walk.ask("POST /t/{table}/scorepad")
    study(walk, "/t/{table}")
    walk.ask("POST /t/{table}/delete")
    walk.ask("GET /t/{table} once deleted", whole=True)

    walk.ask("POST /play")
    walk.ask("POST /new", data=WHOLE_FORM)
    # A field that is no longer read would pass unnoticed, but for its refusal.
    for field in ("bot", "preset", "rules", "target", "calls", "speed", "dealer", "total"):
        walk.ask(f"POST /new with a bad {field}", whole=True, data=WHOLE_FORM | {field: "?"})
    walk.ask("POST /friends")
    walk.names["table"] = ann.open("/friends").table
    code = walk.ask("GET /t/{table}/invite").json()["code"]
    walk.ask("POST /join", data={"code": code.lower()})
    walk.ask("POST /join with an unknown code", data={"code": "0"})
    for lesson in LESSONS:
        walk.ask(f"POST /learn/{lesson}")


def study(walk, game):
    for path in ("replay?round=1&move=1&seat=1&cards=up", "review", "rounds/1"):
        walk.ask(f"GET {game}/{path}")
    walk.ask(f"GET {game}/findings?round=1&seat=0&alone=1")
    walk.ask(f"POST {game}/again", data={"round": 1, "move": 0})


def visit_files(walk):
    opened = walk.ask("POST /replay", files={"file": (FIXTURES / "game.rummy").read_bytes()})
    walk.names["file"] = opened.headers["location"].split("/")[2]
    study(walk, "/replay/{file}")
    walk.ask("POST /replay/{file}/delete")

    draft = {"name": "Sunday", "rules": {"target": 2500}}
    walk.ask("POST /api/rules/check", json=draft)
    walk.ask("POST /api/rules/import", content=(FIXTURES / "house-rules.toml").read_bytes())
    walk.names["set"] = walk.ask("POST /api/rules/sets", json=draft).json()["id"]
    walk.ask("DELETE /api/rules/sets/{set}")


def visit_scorepads(walk):
    walk.ask("POST /scorepad/import", files={"file": (FIXTURES / "score-sheet.csv").read_bytes()})
    link = walk.ask("POST /scorepad", json={"names": ["Ann", "Bob"]}).json()["link"]
    walk.names["pad"] = link.split("/")[-1]
    entry = {"kind": "totals", "scores": [215, 40]}
    walk.ask("POST /scorepad/{pad}/trial", json=entry)
    walk.ask("POST /scorepad/{pad}/changes", json={"type": "add", "id": "1", "entry": entry})
    walk.names["key"] = walk.ask("GET /scorepad/{pad}/share").json()["link"].split("/")[-1]
    for pad in ("/scorepad/{pad}", "/scorepad/{pad}/follow/{key}"):
        for path in ("", "/state", "/scores.csv", "/scores.xlsx"):
            walk.ask(f"GET {pad}{path}")
        with walk.visitor.listen(pad.format(**walk.names)) as socket:
            walk.facts[f"SOCKET {pad}/ws"] = json.loads(socket.recv())
    walk.ask("POST /scorepad/{pad}/table", json={"seat": 0})
    walk.ask("DELETE /scorepad/{pad}")


def visit_devices(walk):
    walk.names["token"] = re.search(r"/device/([\w-]+)\?", walk.ask("POST /device").text)[1]
    walk.ask("GET /device/{token}")
    walk.ask("POST /device/{token}")
    walk.ask("POST /network/open")  # a test's home network is a second loopback address
    walk.ask("HEAD /healthz")


def observe():
    port = free_port()
    with server_process(pace=0.002, metrics_port=port) as server, Scorer(server) as visitor:
        walk = Walk(visitor)
        walk.facts["cookie"] = dict.fromkeys(visitor.http.cookies, "secret")
        for page in PAGES.split():
            walk.ask(f"GET {page}")
        for visit in (visit_tables, visit_files, visit_scorepads, visit_devices):
            visit(walk)
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        logged = map(json.loads, server.log().splitlines())
        walk.facts["log line"] = next(line for line in logged if line["event"] == "request")
    kinds = re.findall(r"^# TYPE (rummy5000_\w+)(?<!_created) (\w+)", metrics, re.MULTILINE)
    return walk.facts | {f"metric {name}": {"type": kind} for name, kind in kinds}
