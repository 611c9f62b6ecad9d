"""A slow game's rules, at a table with no server and, unless a test says so, nobody there."""

from dataclasses import replace

import pytest

from rummy5000.app.games.notices import in_words, notices_of
from rummy5000.table.decide.slow import MAX_MESSAGE, MOST_A_MINUTE
from rummy5000.table.fold.entries import fold
from rummy5000.table.model.events import read_entry
from rummy5000.table.present.missed import last_acted, missed
from rummy5000.table.timing import DAY
from rummy5000.words import ENGLISH
from support.decks import stacked_deck
from support.tabletop import DECK, HANDS, Tabletop, as_json

MINUTE = 60_000
# Ann draws the 3♥, and can go out.
WINNING_DECK = stacked_deck(*HANDS, pile="8S", stock="3H")


def slow(deck=DECK, rules=None, **settings):
    settings = {"slow": True, **settings}
    top = Tabletop.dealt("Ann", "Bob", "Cy", deck=deck, rules=rules, settings=settings)
    top.present = set()
    return top


def told(top):
    """Every notification that the log has given reason for."""
    table, found = None, []
    for entry in map(read_entry, top.log):
        before, table = table, fold([entry], table)
        for notice in notices_of("id", before, table) if before else ():
            found.append((notice.visitor_id, in_words(notice.payload, ENGLISH)["title"]))
    return found


def missed_by(top, who):
    entries = list(map(read_entry, top.log))
    after = last_acted(top.table, entries, who)
    return as_json(missed(None, entries, who, after, top.table.unread_by(who)))


@pytest.mark.parametrize("calls", ["race", "relaxed", "sharp"])
@pytest.mark.parametrize(
    ("declining", "caller"), [((), 1), (("Bob",), 2), (("Bob", "Cy"), None)], ids=str
)
def test_the_nearest_standing_order_wins_the_call(calls, declining, caller):
    top = slow(calls=calls)
    for who in declining:
        top.do(who, "standing_order", on=False)
    assert top.state("Bob")["you"]["standing_order"] == ("Bob" not in declining)
    top.play("Ann", "draw", "meld 4H 5H 6H", "discard 7H")
    assert not top.state("Bob")["call"]["may_call"]
    top.wait(1000)
    calls_made = [event["seat"] for event in top.events("Ann") if event["kind"] == "rummy"]
    assert calls_made == ([] if caller is None else [caller])
    assert top.table.awaited_turn == (caller or 1)
    assert told(top) == [("Ann", "Your turn"), (top.table.names[caller or 1], "Your turn")]


def test_the_next_round_is_dealt_at_once_and_its_sheet_waits_for_each_player():
    top = slow(WINNING_DECK)
    top.play("Ann", "draw", "meld 3H 4H 5H 6H 7H", "discard KC")
    state = top.state("Cy")
    assert (state["phase"], state["round"]["number"], state["you"]["unread"]) == ("play", 2, [1])

    (sheet,) = missed_by(top, "Cy")["sheets"]
    assert sheet["result"]["text"] == "Ann went out."
    assert [line["score"] for line in sheet["result"]["seats"]] == state["sheet"]["rounds"][0]
    top.do("Cy", "read_sheet", round=1)
    assert missed_by(top, "Cy")["sheets"] == []
    assert top.state("Bob")["you"]["unread"] == [1]


def test_a_player_is_shown_what_followed_their_last_move_with_only_their_own_cards():
    top = slow()
    top.play("Ann", "draw", "discard KC")
    top.play("Bob", "draw", "discard 3C")
    left, drew, discarded = missed_by(top, "Ann")["frames"]
    assert (left["events"], left["board"]["pile"]) == ([], ["8S", "KC"])
    assert [(event["kind"], event["cards"]) for event in drew["events"]] == [("draw", [])]
    assert discarded["board"] == top.state("Ann")["board"]
    assert discarded["hand"] == top.state("Ann")["hand"]
    assert missed_by(top, "Bob")["frames"] == []


def test_a_limit_brings_one_reminder_and_then_a_bot_for_that_turn_alone():
    top = slow(turn_days=2, turn_seconds=15)
    ends = top.state("Ann")["turn_ends"]
    assert (ends, top.state("Ann")["clock"]) == (top.now + 2 * DAY, None)
    top.wait(DAY)
    top.play("Ann", "draw")
    assert told(top) == [("Ann", "Your turn")]
    top.wait(DAY - 1)
    assert top.table.awaited_turn == 0
    top.wait(MINUTE)
    assert told(top)[1:] == [
        ("Ann", "Play soon, or a bot will take this turn"),
        ("Bob", "Your turn"),
    ]
    assert not top.table.seats[0].stand_in
    assert top.refused("Ann", "configure", turn_days=8).code == "malformed"


def test_a_server_that_was_down_reminds_before_it_lets_a_bot_play():
    top = slow(turn_days=4)
    top.now += 30 * DAY
    top.wait(DAY - 1)
    assert (top.table.awaited_turn, len(told(top))) == (0, 2)


def test_being_offline_gives_nobody_a_seat_the_host_or_the_finish():
    top = slow()
    top.present = {"Bob", "Di"}
    top.wait(3 * DAY - 1000)
    assert "three days" in str(top.refused("Bob", "act_as_host"))
    top.wait(100 * DAY)
    state = top.state("Bob")
    assert not any(seat["away"] for seat in state["seats"])
    assert (state["waiting"], state["you"]["host"], state["watchers"]) == (None, False, 1)
    assert "offline" in str(top.refused("Di", "request_seat", seat=0))
    assert top.refused("Bob", "stand_in", seat=0, on=True).code == "not_host"
    assert "offline" in str(top.refused("Ann", "stand_in", seat=2, on=True))

    top.do("Bob", "request_finish")
    top.present = {"Cy"}
    top.wait(DAY)
    top.vote("Cy")
    top.wait(DAY)
    assert not top.table.over
    top.vote("Ann")
    assert top.table.over
    assert told(top)[-1] == ("Cy", "The game has ended with no winner")


def test_a_live_game_goes_slow_and_back_with_a_whole_turn_each_time():
    top = Tabletop.dealt("Ann", "Bob", "Cy", settings={"turn_seconds": 60})
    top.wait(59_000)
    assert told(top) == []
    assert top.refused("Bob", "configure", slow=True).code == "not_host"
    top.do("Ann", "configure", slow=True)
    top.wait(3 * DAY)
    assert told(top) == [("Ann", "Your turn")]
    top.do("Ann", "configure", slow=False)
    assert top.state("Ann")["clock"]["ends"] == top.now + MINUTE
    top.present = set()
    assert top.deadline is None


def test_everyone_is_told_the_result_once():
    top = slow(WINNING_DECK)
    top.table = replace(top.table, totals=(5000, 0, 0))
    top.play("Ann", "draw", "meld 3H 4H 5H 6H 7H")
    before = top.table
    top.play("Ann", "discard KC")
    titles = [in_words(n.payload, ENGLISH)["title"] for n in notices_of("id", before, top.table)]
    total = f"{top.table.totals[0]:,}"
    assert titles == [f"You won with {total}", *[f"Ann won with {total}"] * 2]
    before = top.table
    top.do("Bob", "say", text="Well played")
    assert notices_of("id", before, top.table) == []


def test_messages_are_plain_text_for_the_players_within_limits_and_can_be_turned_off():
    top = slow()
    top.do("Bob", "say", text="  <b>Hi</b>\n {all} 🦊 ")
    (message,) = top.state("Ann")["messages"]
    assert (message["seat"], message["name"], message["text"]) == (1, "Bob", "<b>Hi</b> {all} 🦊")
    assert top.state("Di")["messages"] == []
    assert top.refused("Di", "say", text="Hi").code == "not_seated"
    for text in ("", " \u200b ", "a" * (MAX_MESSAGE + 1), "a\0b", "\u202eolleh"):
        assert top.refused("Bob", "say", text=text).code == "malformed"

    for _ in range(MOST_A_MINUTE):
        top.do("Cy", "say", text="a" * MAX_MESSAGE)
    assert top.refused("Cy", "say", text="More").code == "too_fast"
    top.do("Bob", "say", text="I can")
    top.wait(MINUTE)
    top.do("Cy", "say", text="More")

    top.do("Ann", "configure", messages=False)
    assert top.refused("Bob", "say", text="Hi").code == "not_allowed"
    assert top.state("Bob")["messages"] == []
