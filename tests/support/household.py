"""A family that does everything at random, and what must be true after each step.

The family remembers who is who, so that the checks do not lean on the server's idea of that.
"""

import contextlib
import re
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from websockets.exceptions import ConnectionClosed

from rummy5000.app.games.summary import summaries
from rummy5000.app.games.table_log import load_table
from rummy5000.app.history.standings import standings_page
from rummy5000.app.rooms.store import Rooms
from rummy5000.app.routes import ROUTES
from rummy5000.ports.logs import room_games
from rummy5000.storage import keys, schema
from rummy5000.storage.logs.logs import info_of
from rummy5000.table.decide import consent
from rummy5000.table.holders import holders_in
from rummy5000.table.model.state import Moment
from rummy5000.words import ENGLISH
from support.relatives import Relative

MOST_PEOPLE = 4
WEIGHTS = {
    "arrive": 3, "link_device": 2, "get_back_in": 2, "leave_room": 1, "erase": 1, "start_table": 5,
    "play": 5, "command": 5, "take_seat": 1, "move_to_paper": 3, "start_pad": 2, "keep_score": 8,
    "finish": 2, "rematch": 2, "wait": 1,
}  # fmt: skip
PRIVATE_ROUTES = [
    r for r in ROUTES if r.method != "LINE" and re.search("{(room|pad|table)_id}", r.path)
]


@dataclass(eq=False)
class Human:
    name: str
    browsers: list = field(default_factory=list)
    ids: set = field(default_factory=set)


class Household:
    def __init__(self, server, seed):
        self.server, self.rng, self.store = server, Random(seed), server.host.store
        self.people, self.erased, self.steps = [], [], []
        self.room, self.link, self.came_from = None, None, {}
        self.stranger = Relative(server)
        for _ in range(3):
            self.arrive()

    def live(self, steps, routine=()):
        """A family with a `routine` does those things in turn. Who does what is still by chance."""
        chosen = self.rng.choices([*WEIGHTS], [*WEIGHTS.values()], k=steps)
        for name in (routine * steps)[:steps] or chosen:
            self.steps.append(name)
            with contextlib.suppress(ConnectionClosed):  # they were removed, or the table is gone
                getattr(self, name)()
            self.server.turn(0.1)
            self.check()

    # What people do.

    def new_browser(self, human):
        browser = Relative(self.server)
        browser.room = self.room
        human.browsers.append(browser)
        human.ids.add(keys.digest(browser.http.cookies["rummy5000"]))
        return browser

    def someone(self, among=None):
        human = self.rng.choice(among or self.people)
        return human, self.rng.choice(human.browsers)

    def arrive(self):
        if len(self.people) < MOST_PEOPLE:
            self.people.append(Human(f"Zq{len(self.people) + len(self.erased)}x"))
            self.new_browser(self.people[-1])
        human = self.people[-1]
        browser = self.rng.choice(human.browsers)
        if self.members():
            browser.post(self.link, name=human.name)
            return
        self.room = browser.post("/rooms", room="Home", name=human.name).headers["location"]
        for each in self.people:
            for device in each.browsers:
                device.room = self.room
        browser.send_form("/settings", room="Home", rules="rounds=2")
        self.link = browser.link()

    def link_device(self):
        human, old = self.someone()
        new = self.new_browser(human)
        new.post("/new", bot="easy", name=human.name)
        first, second = self.rng.sample([old, new], 2)
        first.link_to(second)

    def get_back_in(self):
        members = self.members()
        if len(members) > 1:
            human = self.rng.choice([*members])
            code = self.new_browser(human).ask_to_be(self.link, members[human])
            for other in members:
                if other is not human:
                    other.browsers[-1].post(f"{self.room}/returns/{code}", yes="true")
            assert human.browsers[-1].is_in()

    def leave_room(self):
        if members := self.members():
            _, browser = self.someone([*members])
            path = self.rng.choice(
                ["/leave", f"/members/{self.rng.choice([*members.values()])}/remove"]
            )
            browser.post(self.room + path)

    def erase(self):
        human, browser = self.someone()
        pads = self.room_pads()
        browser.post("/data/erase")
        self.people.remove(human)
        self.erased.append(human)
        assert not self.members() or self.room_pads() == pads, "the room lost a scorepad"
        if not self.people:
            self.arrive()

    def start_table(self):
        human, host = self.someone()
        pace = self.rng.choice(["live", "slow"])
        if human in self.members() and self.rng.random() < 0.7:
            host.open(f"{self.room}/tables", pace=pace)
        else:
            host.open("/friends", name=human.name, pace=pace, rules='{"rounds": 2}')
        self.fill(host)

    def fill(self, host):
        for human in self.people:
            guest = self.rng.choice(human.browsers)
            if guest is not host and self.rng.random() < 0.7:
                guest.visit(host.table).send("join", name=human.name)
            elif guest is not host and self.rng.random() < 0.5:
                guest.post(f"/t/{host.table}/decline")
        if self.rng.random() < 0.3:
            host.send("add_bot", level="easy")
        if self.rng.random() < 0.9:
            host.send("deal")

    def gather(self, finished=False):
        """Bring a table's players to it, each on any of their browsers."""
        games = [game for game in self.games() if not game.on_paper and game.friends]
        games = [game for game in games if game.closed == finished][:3]
        game = self.rng.choice(games) if games else None
        seated = [each for each in self.people if game and each.ids & set(game.visitors)]
        return [self.rng.choice(each.browsers).visit(game.id) for each in seated]

    def play(self):
        """A round, quickly: stand-ins play it."""
        players = self.gather()
        for player in players:
            player.send("deal")
            player.send("stand_in", seat=player.state["you"]["seat"], on=True)
        for _ in range(40 if players else 0):
            self.server.turn(0.2)
            if players[0].refresh()["phase"] in ("lobby", "result", "over"):
                break
        for player in players:
            player.send("ready", window=player.refresh()["at"])
            player.send("stand_in", seat=player.state["you"]["seat"], on=False)
            player.hang_up()

    def command(self):
        if not (players := self.gather()):
            return
        player = self.rng.choice(players)
        seats, own = player.state["seats"], player.state["you"]["seat"]
        seat = self.rng.randrange(len(seats))
        commands = {
            "say": {"text": f"I am {seats[own]['name']}"},
            "remove": {"seat": seat, "name": seats[seat]["name"]},
            "configure": {"slow": self.rng.random() < 0.5},
            "leave": {},
            "act_as_host": {},
        }
        kind = self.rng.choice([*commands])
        player.send(kind, **commands[kind])
        self.vote(players)

    def finish(self):
        if players := self.gather():
            self.rng.choice(players).send("request_finish")
            self.vote(players)

    def rematch(self):
        if not (players := self.gather(finished=True)):
            return
        player = self.rng.choice(players)
        is_first = not player.state["table"]["rematch"]
        table = player.send("rematch").get("table")
        if is_first and not any(player in member.browsers for member in self.members()):
            assert table not in {game.id for game in self.room_games()}, "an outsider's rematch"

    def vote(self, players):
        for player in players:
            for asked in player.refresh()["requests"]:
                player.send("vote", request=asked["id"], yes=self.rng.random() < 0.9)

    def take_seat(self):
        """Someone outside the game asks for a bot's seat."""
        if players := self.gather():
            human, browser = self.someone()
            seat = len(players[0].state["seats"]) - 1
            if players[0].state["seats"][seat]["bot"]:
                browser.visit(players[0].table).send("request_seat", seat=seat, name=human.name)
                self.vote(players)

    def move_to_paper(self):
        if players := self.gather():
            for _ in range(2):
                self.rng.choice(players).post(f"/t/{players[0].table}/scorepad")
                self.vote(players)

    def start_pad(self):
        if members := self.members():
            _, browser = self.someone([*members])
            browser.post(f"{self.room}/scorepads", member=[*members.values()], guests="Guest")

    def keep_score(self):
        pads = [game for game in self.games() if game.on_paper][:3]
        if not pads:
            return
        pad = self.rng.choice(pads)
        human = next(each for each in self.people if pad.owner in each.ids)
        browser, choice = self.rng.choice(human.browsers), self.rng.random()
        if choice < 0.4:
            scores = [5 * self.rng.randrange(60) for _ in pad.seats]
            browser.change(pad.link, type="add", entry={"kind": "totals", "scores": scores})
        elif choice < 0.65:
            if done := browser.get(f"{pad.link}/state").json()["done"]:
                browser.change(pad.link, type="undo", change=done[-1]["edit"]["id"])
        elif choice < 0.9 and human.name in pad.names:
            opener = {"seat": pad.names.index(human.name)}
            moved = browser.http.post(f"{self.server.url}{pad.link}/table", json=opener)
            if moved.status_code == 201 and self.rng.random() < 0.5:
                self.fill(browser.visit(moved.json()["link"].removeprefix("/t/")))
        elif choice < 0.96:
            browser.change(pad.link, type="finish")
        else:
            browser.http.delete(self.server.url + pad.link)

    def wait(self):
        for human in self.people:
            for browser in human.browsers:
                browser.hang_up()
        self.server.stop()
        self.server.host.offset += self.rng.choice([60, 86400, -3600])
        self.server.start()

    # What is stored.

    def games(self):
        with self.store.database.engine.connect() as connection:
            query = schema.logs.select().order_by(schema.logs.c.created_at.desc())
            return summaries(info_of(row) for row in connection.execute(query))

    def the_room(self):
        with contextlib.suppress(LookupError):
            return self.room and self.server.run(self.server.application[Rooms].get(self.room[6:]))

    def members(self):
        """Each one's number."""
        members = room.members if (room := self.the_room()) else ()
        return {h: m.number for m in members for h in self.people if m.visitor in h.ids}

    def room_games(self):
        return summaries(self.server.run(self.store.logs.of_visitor(room_games(self.room[6:]))))

    def room_pads(self):
        return {game.id for game in self.room_games() if game.on_paper}

    # What must hold.

    def check(self):
        games = self.games()
        try:
            self.each_round_counts_once(games)
            self.each_game_has_one_open_leg(games)
            self.outsiders_get_nowhere(games)
            self.the_erased_are_gone()
            self.each_game_can_go_on(games)
        except AssertionError as error:
            error.add_note(f"After: {' '.join(self.steps)}")
            raise

    def each_round_counts_once(self, games):
        """On any of their browsers, someone's standings have just the rounds that they played."""
        human, browser = self.someone()
        room, played = self.the_room(), Counter()
        me = self.server.run(self.store.people.identify(browser.http.cookies["rummy5000"]))
        theirs = summaries(self.server.run(self.store.logs.of_visitor(me.ids)))
        for game in games:
            if not game.on_paper:
                for number, scores in enumerate(game.scores, 1):
                    holders = holders_in(number, game.seats, game.former)
                    played.update(
                        s for s, h in zip(scores, holders, strict=True) if h.visitor in human.ids
                    )
            elif game in theirs and human.name in game.names:
                played.update(scores[game.names.index(human.name)] for scores in game.scores)
        page = self.server.run(
            standings_page(self.server.host, theirs, filter(None, [room]), ENGLISH)
        )
        rows = [row for row in page["standings"] if row.person.name == human.name]
        counted = [Counter(row.scores) for row in rows]
        assert counted == ([played] if played else []), f"a round of {human.name} is miscounted"

    def each_game_has_one_open_leg(self, games):
        by_id = {game.id: game for game in games}
        for game in games:
            if game.id not in self.came_from:
                self.came_from[game.id] = self.earlier_leg(game)
            if left := by_id.get(self.came_from[game.id]):
                assert (left.closed, left.winner, left.next_leg) == (True, None, game.id), (
                    "two legs"
                )

    def earlier_leg(self, game):
        if game.on_paper:
            return self.server.run(self.store.logs.info(game.id)).summary["from_table"]
        [opening] = self.server.run(self.store.logs.read(game.id, 0, 1))
        link = opening["events"][0]["setup"]["earlier"]
        return link and link.split("/")[2]

    def outsiders_get_nowhere(self, games):
        game = self.rng.choice(games) if games else None
        parts = {"room_id": self.room[6:], "key": "a" * 20, "code": 1, "number": 1, "ending": "csv"}
        parts |= dict.fromkeys(("table_id", "pad_id"), game and game.id)
        members, before = self.members(), self.store.rows_changed()
        gone = [each.browsers[0] for each in self.people if each not in members]
        for route in self.rng.sample(PRIVATE_ROUTES, 3):
            for browser in [self.stranger, *(gone if "{room_id}" in route.path else ())]:
                answer = browser.http.request(
                    route.method,
                    self.server.url + route.path.format(**parts),
                    data={"yes": 1, "member": 1},
                )
                assert "Zq" not in answer.text, f"{route.path} shows a name to an outsider"
        assert self.store.rows_changed() == before, "an outsider changed something"

    def the_erased_are_gone(self):
        if not self.erased:
            return
        _, browser = self.someone()
        shown = self.store.dump() + browser.get(self.rng.choice(["/", "/history", self.room])).text
        if self.steps[-1] == "erase":
            shown += str(browser.download()) + browser.get("/standings").text
            shown += str([each.visit().state for each in self.gather(self.rng.random() < 0.5)])
        traces = [trace for human in self.erased for trace in (human.name, *human.ids)]
        assert not [trace for trace in traces if trace in shown], "an erased person is left"

    def each_game_can_go_on(self, games):
        here = {visitor for human in self.people for visitor in human.ids}
        for game in games:
            if game.on_paper:
                assert game.owner in here, "a scorepad has no scorer"
            elif not game.closed and here & set(game.visitors):
                _, table = self.server.run(load_table(self.store.logs, game.id))
                moment = table.attended(Moment(table.changed_at, frozenset(here), self.rng))
                awaited = {v for r in table.requests for v in consent.awaited(table, r, moment)}
                awaited |= {table.owner, *(table.seats[seat].visitor for seat in table.people)}
                assert awaited <= here, "a table waits for someone who has gone"
