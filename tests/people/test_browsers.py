"""One person, with any number of browsers."""

import re
from types import SimpleNamespace

from rummy5000.app.learn.ratings import RatedGames
from rummy5000.learn.rating.standing import GameSeen
from support.relatives import agree, front_page, has_scored, play_until, sit_down, words


def let_in(browser, number, *vouchers):
    new = browser()
    code = new.ask_to_be(vouchers[0].link(), number)
    for voucher in vouchers:
        voucher.send_form(f"/returns/{code}", yes="true")
    return new


def answer_claim(player, yes):
    [action] = re.findall(r'action="(/device/claims/\w+)"', player.get("/").text)
    player.post(action, yes=yes)
    return action


def test_a_linked_device_brings_its_own_games_and_rules_along(browser):
    laptop, phone = browser(), browser()
    tables = {each.open("/new", bot="easy").table for each in (laptop, phone)}
    phone.http.post(f"{phone.server.url}/api/rules/sets", json={"name": "Sunday"})
    laptop.link_to(phone)
    for each in (laptop, phone):
        assert {table["id"] for table in each.get("/api/tables").json()["tables"]} == tables
        assert [each.visit(table).state["you"]["seat"] for table in tables] == [0, 0]
        assert "Sunday" in each.get("/api/rules/sets").text
        assert "Is it yours?" not in front_page(each)


def test_two_browsers_at_one_table_keep_their_own_seats_when_they_are_linked(family):
    ann, bob, _ = family
    table = sit_down(ann, Bob=bob)
    ann.link_to(bob)
    assert [each.visit(table).state["you"]["seat"] for each in (ann, bob)] == [0, 1]


def test_the_daily_deal_has_one_attempt_for_all_of_a_persons_browsers(browser):
    laptop, phone = browser(), browser()
    begun = phone.post("/daily").headers["location"]
    laptop.link_to(phone)
    assert laptop.post("/daily").headers["location"] == begun


def test_only_the_keeper_lets_a_member_back_in(family, browser):
    ann, bob, cyd = family
    code = (new := browser()).ask_to_be(ann.link(), 2)
    assert "Ask Ann to open the room" in words(new.get(ann.link()))
    assert cyd.refusal(f"/returns/{code}", yes="true") == "That is for someone else to answer."
    asked = ["Is Bob asking to get back in?" in front_page(each) for each in (ann, bob, cyd)]
    assert (asked, new.is_in()) == ([True, True, False], False)
    ann.send_form(f"/returns/{code}", yes="true")
    assert new.is_in()


def test_the_keeper_needs_two_members_where_there_are_two(family, browser):
    ann, bob, cyd = family
    code = (new := browser()).ask_to_be(ann.link(), 1)
    bob.send_form(f"/returns/{code}", yes="true")
    assert bob.refusal(f"/returns/{code}", yes="true")
    assert not new.is_in()
    cyd.send_form(f"/returns/{code}", yes="true")
    assert new.is_in()
    cyd.send_form("/leave")
    assert let_in(browser, 1, bob).is_in()


def test_the_earlier_browsers_are_told_and_can_shut_the_new_one_out(family, browser):
    ann, bob, _ = family
    table = sit_down(bob, "slow", Ann=ann)
    intruder = let_in(browser, 2, ann)
    assert intruder.visit(table).state["hand"] == bob.refresh()["hand"]
    # Whichever way round it is linked, a further browser goes out with it.
    (accomplice := browser()).link_to(intruder)
    assert "Is it yours?" not in front_page(intruder) + front_page(accomplice)
    intruder.visit(table)
    link = re.search(r"#(\w+)", intruder.post("/device").text.partition("/device/link")[2])[1]

    answer_claim(bob, "false")
    assert intruder.socket.close_code
    (late := browser()).post("/device/link", token=link, yes="true")
    for each in (intruder, accomplice, late):
        assert (each.is_in(), each.visit(table).state["hand"]) == (False, None)
    assert bob.is_in()
    assert bob.visit(table).state["hand"]
    assert "Is it yours?" not in front_page(bob)


def test_a_new_browser_cannot_answer_for_itself_and_a_yes_keeps_it(family, browser):
    ann, bob, _ = family
    new = let_in(browser, 2, ann)
    new.post(re.search(r"/device/claims/\w+", bob.get("/").text)[0], yes="true")
    answer_claim(bob, "true")
    assert new.is_in()
    assert "Is it yours?" not in front_page(bob)


def test_someone_who_got_back_in_downloads_and_erases_everything(server, family, browser):
    ann, bob, _ = family
    sit_down(bob, "slow", Ann=ann)
    bob.do("say", text="Secret recipe")
    play_until([bob, ann], has_scored)
    new = let_in(browser, 2, ann)
    files = new.download()
    assert {name.partition("/")[0] for name in files} == {"data.json", "messages", "games"}
    assert "Secret recipe" in "".join(files.values())

    assert "has been erased" in words(new.get(new.post("/data/erase").headers["location"]))
    assert not re.findall("Bob|recipe", server.host.store.dump() + str(ann.refresh()))
    assert not bob.is_in()


def test_since_you_left_survives_a_change_of_device(family, browser):
    ann, bob, _ = family
    table = sit_down(bob, "slow", Ann=ann)
    play_until([bob], lambda state: not state["you"]["turn"])
    play_until([ann], lambda state: not state["you"]["turn"])
    missed = bob.get(f"/t/{table}/missed").json()
    assert missed["frames"]
    assert let_in(browser, 2, ann).get(f"/t/{table}/missed").json() == missed


def test_someone_who_takes_a_seat_back_is_one_row_but_gets_no_other_game(server, family, browser):
    ann, bob, _ = family
    for _ in range(2):
        table = sit_down(ann, Bob=bob)
        play_until([ann, bob], has_scored)
    private = bob.open("/new", bot="easy").table
    bob.hang_up()
    server.turn(30)
    (new := browser()).visit(table).do("request_seat", seat=1, name="Bob")
    agree(ann)
    new.until(lambda state: state["you"]["seat"] == 1)
    for path in (None, "/standings"):
        assert sorted(row.split()[0] for row in ann.standings(path)) == ["Ann", "Bob"]
    assert new.get(f"/t/{private}").status_code == 404


def test_the_computer_of_a_home_server_says_who_a_new_browser_is(server, family, browser):
    ann, bob, _ = family
    server.host.network = SimpleNamespace(url="http://192.0.2.1:5050")
    assert "Bob" not in ann.get("/device").text
    server.at_computer = True
    other = re.search(r'value="(\w+)">Bob', ann.get("/device").text)[1]
    token = re.search(r"/device/link[^#]*#(\w+)", ann.post("/device", other=other).text)[1]
    server.at_computer = False
    assert ann.post("/device", other=other).status_code == 403
    new = browser()
    assert new.post("/device/link", token=token[:-1], yes="true").status_code == 404
    new.post("/device/link", token=token, yes="true")
    assert new.is_in()
    assert "Is it yours?" in front_page(bob)


def test_the_progress_of_a_lost_browser_is_not_hidden_by_the_new_ones_copy(server, family, browser):
    def keep(player, **copy):
        player.http.put(f"{server.url}/preferences", json=copy).raise_for_status()

    ann, bob, _ = family
    keep(bob, lessons='["deal"]', theme='"dark"')
    code = (new := browser()).ask_to_be(ann.link(), 2)
    keep(new, lessons='["melds"]', sound="true")
    ann.send_form(f"/returns/{code}", yes="true")

    sent = new.get("/preferences").json()
    assert sent == {"lessons": '["deal"]', "theme": '"dark"', "sound": "true"}
    keep(new, **(merged := sent | {"lessons": '["deal", "melds"]'}))
    assert [each.get("/preferences").json() for each in (bob, new)] == [merged, merged]


def test_a_rating_is_joined_downloaded_and_erased_with_its_person(server, browser):
    def rated(player):
        me = server.run(server.host.people.identify(player.http.cookies["rummy5000"]))
        return server.run(RatedGames.of(server.host, me))

    laptop, phone = browser(), browser()
    for table, player in (("on-laptop", laptop), ("on-phone", phone)):
        server.run(rated(player).keep(table, GameSeen(played=1, examined=1)))
    laptop.link_to(phone)
    for each in (laptop, phone):
        assert rated(each).seen.keys() == {"on-laptop", "on-phone"}
    assert re.findall(r"on-(laptop|phone)", phone.download()["data.json"]) == ["phone", "laptop"]
    phone.post("/data/erase")
    assert server.host.store.dump().count("'rating'") == len(rated(laptop).seen) == 0


def test_a_player_who_left_the_room_is_still_themselves_on_its_tables_scorepad(family):
    ann, bob, _ = family
    table = sit_down(ann, Bob=bob)
    play_until([ann, bob], has_scored)
    bob.send_form("/leave")
    ann.post(f"/t/{table}/scorepad")
    agree(bob)
    ann.score(ann.phase("over")["end"]["scorepad"], 10, 50)
    assert sorted(row.split()[0] for row in ann.standings() if " of " in row) == ["Ann", "Bob"]
