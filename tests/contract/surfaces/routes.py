"""A visit to every address that the manual gives, and the server's log and metrics after it.

An address that only our own pages use is not held here, and may change freely.
"""

import json
import re
from random import Random

import httpx

from support.players import Player
from support.postgres import free_port
from support.servers import server_process

LESSONS = ("deal", "melds", "pickup", "steal", "rummy", "floating", "going-out", "game")
PAGES = """/ /join /history /standings /strategy /replay /progress /data /daily /healthz
    /learn /learn?target=2500&always_wild=2 /puzzles /puzzles?theme=steal
    /rules /rules/edit /rules.toml /rules?name=Sunday&target=2500&deal_faces=11,12,13"""
ONE_ROUND = {"bot": "easy", "rules": '{"rounds": 1}'}
WHOLE_FORM = {
    "name": "Ann",
    "bot": ["beginner", "random"],
    "preset": "quick",
    "rules": '{"jokers": 1}',
    "rules_name": "Sunday",
    "target": 900,
    "calls": "sharp",
    "speed": "fast",
    "pace": "live",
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

    def ask(self, route, **options):
        method, pattern, *_remark = route.split(" ")
        address = self.visitor.server.url + pattern.format(**self.names)
        answer = self.visitor.http.request(method, address, **options)
        fact = self.facts[route] = {"status": answer.status_code}
        if answer.content:
            fact["media"] = answer.headers["content-type"].partition(";")[0]
        if fact.get("media") == "application/json":
            fact["json"] = answer.json()
        if answer.is_redirect:
            fact["to"] = {answer.headers["location"].split("?")[0].split("/")[1]: True}
        return answer


def visit_tables(walk):
    ann = walk.visitor.open("/new", **ONE_ROUND)
    ann.play_on(Random(1))
    walk.names["table"] = ann.table
    walk.ask("GET /api/tables")
    for path in ("", "/game.rummy", "/replay?round=1&move=1&seat=1&cards=up"):
        walk.ask(f"GET /t/{{table}}{path}")
    walk.ask("GET /data/rummy5000.zip")
    walk.ask("POST /t/{table}/delete")
    walk.ask("GET /t/{table} once deleted")

    walk.ask("POST /play")
    walk.ask("POST /new", data=WHOLE_FORM)
    walk.ask("POST /new on a shared device", data={"person": ["Bob", ""]})
    walk.ask("GET /api/tables?limit=1&offset=1")
    # Which table is second depends on whose bots moved last.
    walk.facts["GET /api/tables?limit=1&offset=1"]["json"]["tables"].clear()
    # A field that is no longer read would pass unnoticed, but for its refusal.
    for field in ("bot", "preset", "rules", "target", "calls", "speed", "pace", "dealer", "total"):
        walk.ask(f"POST /new with a bad {field}", data=WHOLE_FORM | {field: "?"})
    walk.ask("POST /friends")
    walk.names["table"] = ann.open("/friends", pace="slow", bot="easy").table
    code = walk.ask("GET /t/{table}/invite").json()["code"]
    walk.ask("POST /join", data={"code": code.lower()})
    walk.ask("POST /join with an unknown code", data={"code": "0"})
    ann.do("deal")
    walk.ask("GET /t/{table}/missed?after=0")
    walk.facts["GET /t/{table}/missed?after=0"]["json"]["frames"].clear()  # they follow the deal


def visit_lessons_and_puzzles(walk):
    for lesson in LESSONS:
        walk.ask(f"POST /learn/{lesson}")
    walk.ask("POST /learn/melds?target=2500")
    walk.ask("POST /puzzles", data={"theme": "steal", "rating": 900, "seen": "", "own": "false"})
    walk.names["puzzle"] = walk.visitor.open("/puzzles").state["puzzle"]["id"]
    walk.ask("GET /puzzles/{puzzle}")
    walk.ask("POST /puzzles/{puzzle}", data={"shown": "true"})
    walk.ask("POST /daily")
    walk.names["day"] = walk.visitor.open("/daily").state["table"]["daily"]
    walk.ask("GET /daily/{day}")
    walk.ask("GET /daily/{day}/scores")


def visit_own_data(walk):
    walk.ask("PUT /preferences", json={"theme": '"dark"'})
    walk.ask("GET /preferences")
    walk.ask("GET /notifications/key")
    unknown = {"endpoint": "https://push.invalid/1", "keys": {"p256dh": "", "auth": ""}}
    walk.ask("PUT /notifications/device with an unknown service", json=unknown)
    walk.ask("DELETE /notifications/device", json=unknown)
    walk.ask("POST /data/erase")


def observe():
    port = free_port()
    with server_process(seed=1, pace=0.002, metrics_port=port) as server, Player(server) as visitor:
        walk = Walk(visitor)
        for page in PAGES.split():
            walk.ask(f"GET {page}")
        for visit in (visit_tables, visit_lessons_and_puzzles, visit_own_data):
            visit(walk)
        metrics = httpx.get(f"http://127.0.0.1:{port}/metrics", trust_env=False).text
        logged = map(json.loads, server.log().splitlines())
        walk.facts["log line"] = next(line for line in logged if line["event"] == "request")
    kinds = re.findall(r"^# TYPE (rummy5000_\w+)(?<!_created) (\w+)", metrics, re.MULTILINE)
    return walk.facts | {f"metric {name}": {"type": kind} for name, kind in kinds}
